/** Gives a file of the built site, by its path there. */
export type LoadAsset = (path: string) => Promise<Uint8Array<ArrayBuffer>>;

/** Where the site's files are: at an address, or in hand. Either can be posted to a worker. */
export type Assets = string | Map<string, Blob>;

export function assetsBeside(base: string | URL): LoadAsset {
  return async (path) => {
    const url = new URL(path, base);
    if (url.protocol === "file:" && globalThis.process) {
      return process.getBuiltinModule("node:fs/promises").readFile(url);
    }
    const response = await fetch(url);
    if (!response.ok) throw new Error(`${path} could not be loaded (status ${response.status}).`);
    return new Uint8Array(await response.arrayBuffer());
  };
}

export function loaderOf(assets: Assets): LoadAsset {
  if (typeof assets === "string") return assetsBeside(assets);
  return async (path) => {
    const file = assets.get(path);
    if (!file) throw new Error(`${path} is not part of this file.`);
    return new Uint8Array(await file.arrayBuffer());
  };
}
