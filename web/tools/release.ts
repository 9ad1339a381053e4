import { createHash } from "node:crypto";
import { glob, rm } from "node:fs/promises";
import { join } from "node:path";
import { dist, type Files, publish } from "./paths.ts";
import { classicScript } from "./scripts.ts";

/** A visitor with a service worker needs neither: the whole engine stands in for the small ones. */
const isKeptOffline = (path: string) => path !== "bundle.js" && !path.startsWith("engines/");

/**
 * Puts the page's files in a folder named after their content, so that no cache can mix two
 * releases, with the page and the service worker that name it.
 */
export async function publishRelease(page: string, files: Files): Promise<void> {
  const hash = createHash("sha256").update(page);
  for (const [path, content] of files) hash.update(path).update(content);
  const folder = `site-${hash.digest("hex").slice(0, 12)}`;

  for await (const old of glob(join(dist, "site-*"))) await rm(old, { recursive: true });
  for (const [path, content] of files) await publish(`${folder}/${path}`, content);
  await publish("index.html", page.replaceAll("SITE/", `${folder}/`));
  const release = { folder, files: [...files.keys()].filter(isKeptOffline) };
  await publish("offline.js", await classicScript("web/boot/service-worker.ts", { release }));
}
