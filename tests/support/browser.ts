import { once } from "node:events";
import { createServer } from "node:http";
import { join } from "node:path";
import sirv from "sirv";

export const launchOptions = {
  executablePath: process.env.CHROMIUM || undefined,
  args: ["--enable-unsafe-swiftshader"],
};

export async function listen(handler) {
  const server = createServer(handler).listen(0, "127.0.0.1");
  await once(server, "listening");
  const close = () => server.close().closeAllConnections();
  return { origin: `http://127.0.0.1:${server.address().port}`, close };
}

/** Serves dist/ as a plain host would: under a sub-path, with no header of its own. */
export async function serveSite() {
  const folder = "/course/labs";
  const files = sirv(join(import.meta.dirname, "../../dist"), { dev: true });
  const { origin, close } = await listen((request, response) => {
    if (!request.url.startsWith(`${folder}/`)) return response.writeHead(404).end();
    request.url = request.url.slice(folder.length);
    files(request, response);
  });
  return { url: `${origin}${folder}/`, close };
}
