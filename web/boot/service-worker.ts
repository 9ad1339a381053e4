// Keeps the site for use offline. A release's files lie in a folder named after their content, so
// a page can only ever get files of its own release.

declare const release: { folder: string; files: string[] };

/** What is used of a service worker's scope, whose types cannot stand beside the DOM's. */
interface Scope {
  registration: ServiceWorkerRegistration;
  clients: { claim(): Promise<void> };
  skipWaiting(): Promise<void>;
  addEventListener(
    type: "install" | "activate" | "fetch",
    listener: (event: {
      request: Request;
      waitUntil(work: Promise<unknown>): void;
      respondWith(response: Promise<Response>): void;
    }) => void,
  ): void;
}

const worker = self as unknown as Scope;
const { scope } = worker.registration;
const cachePrefix = `converge-lab ${scope} `;
const cacheName = cachePrefix + release.folder;
const networkPatienceMs = 4000;

async function keepRelease(): Promise<void> {
  const page = await fetch("index.html", { cache: "no-cache" });
  const html = await page.text();
  if (!html.includes(release.folder)) throw new Error("The page is of another release.");
  const cache = await caches.open(cacheName);
  await cache.addAll(release.files.map((path) => `${release.folder}/${path}`));
  // Made anew, since a browser will not navigate to a response that was redirected.
  await cache.put("index.html", new Response(html, { headers: page.headers }));
  await worker.skipWaiting();
}

/** The release before this one stays, for tabs that are still open on it. */
async function dropOldReleases(): Promise<void> {
  const others = (await caches.keys()).filter(
    (name) => name.startsWith(cachePrefix) && name !== cacheName,
  );
  await Promise.all(others.slice(0, -1).map((name) => caches.delete(name)));
  await worker.clients.claim();
}

async function newestPage(request: Request): Promise<Response> {
  const fetched = fetch(request, { cache: "no-cache" });
  const late = new Promise<undefined>((resolve) => setTimeout(resolve, networkPatienceMs));
  const response = await Promise.race([fetched.catch(() => undefined), late]);
  if (response && response.status < 500) return response;
  return (await caches.match("index.html", { cacheName })) ?? fetched;
}

/** The engine with every lab stands in for each of those with one. */
async function releasedFile(request: Request): Promise<Response> {
  const address = request.url.replace(/engines\/[^/]+$/, "engine.wasm");
  return (await caches.match(address, { ignoreVary: true })) ?? fetch(request);
}

worker.addEventListener("install", (event) => event.waitUntil(keepRelease()));
worker.addEventListener("activate", (event) => event.waitUntil(dropOldReleases()));
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET" || !request.url.startsWith(scope)) return;
  const path = request.url.slice(scope.length).replace(/[?#].*/, "");
  if (path === "" || path === "index.html") event.respondWith(newestPage(request));
  else if (path.startsWith("site-")) event.respondWith(releasedFile(request));
});
