import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import sirv from "sirv";
import { dist } from "./paths.ts";

const asked = process.argv[2];
const server = createServer(sirv(dist, { dev: true }));

server.on("listening", () => {
  const { port } = server.address() as AddressInfo;
  console.log(`Converge Lab is at http://localhost:${port}/ (Ctrl+C stops it)`);
});
server.on("error", (error: NodeJS.ErrnoException) => {
  // Without a wish for a port, any free one will do.
  if (error.code === "EADDRINUSE" && asked === undefined) server.listen(0, "127.0.0.1");
  else throw error;
});
server.listen(Number(asked ?? 8000), "127.0.0.1");
