/** Gives a file of the built site, by its path there. */
export type LoadAsset = (path: string) => Promise<Uint8Array<ArrayBuffer>>;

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
