import { once } from "node:events";
import { existsSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import sirv from "sirv";
import { InputError } from "../input-error.ts";

const usualPort = 8000;
const loopback = "127.0.0.1";

/** Serves the folder that the command line lies in, to this machine only, until it is stopped. */
export async function serve(port: number | undefined): Promise<{ url: string }> {
  const site = import.meta.dirname;
  if (port !== undefined && !(Number.isInteger(port) && port >= 0 && port <= 65535)) {
    throw new InputError("--port must be a whole number from 0 to 65535.");
  }
  if (!existsSync(join(site, "index.html"))) {
    throw new InputError("The page has not been built. Run ./lab build first.");
  }
  // Files are looked up afresh, so that a rebuilt site is served at once.
  const server = createServer(sirv(site, { dev: true }));
  const listen = (wanted: number) => once(server.listen(wanted, loopback), "listening");
  await listen(port ?? usualPort).catch(({ code, message }: NodeJS.ErrnoException) => {
    // Without a wish for a port, any free one will do.
    if (port === undefined) return listen(0);
    const cause = code === "EADDRINUSE" ? "another program is using it" : message;
    throw new InputError(`Port ${port} cannot be used: ${cause}. Choose another with --port.`);
  });
  const url = `http://localhost:${(server.address() as AddressInfo).port}/`;
  console.error(`Converge Lab is at ${url} (Ctrl+C stops it)`);
  return { url };
}
