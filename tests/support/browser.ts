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

export const dist = join(import.meta.dirname, "../../dist");

/** Serves dist/ as a plain host would: under a sub-path, with no header unless given some. */
export async function serveSite({ folder = dist, headers = {} } = {}) {
  const path = "/course/labs";
  const files = sirv(folder, { dev: true });
  let reachable = true;
  const { origin, close } = await listen((request, response) => {
    if (!reachable) return request.destroy();
    if (!request.url.startsWith(`${path}/`)) return response.writeHead(404).end();
    request.url = request.url.slice(path.length);
    response.setHeaders(new Headers(headers));
    files(request, response);
  });
  return { url: `${origin}${path}/`, close, setReachable: (value) => (reachable = value) };
}
