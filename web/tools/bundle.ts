import { extname } from "node:path";
import { constants, zstdCompressSync } from "node:zlib";
import type { Files } from "./paths.ts";
import { classicScript } from "./scripts.ts";

/** Those that a browser loads by address, and so must know the type of. */
const mediaTypes: Record<string, string> = {
  ".js": "text/javascript",
  ".svg": "image/svg+xml",
  ".txt": "text/plain;charset=utf-8",
};

/** One classic script that holds the files and starts the page. web/boot/unpack.ts reads it. */
export function bundleScript(files: Files, thorough: boolean): Promise<string> {
  const buffers = [...files].map(([path, content]) => [path, Buffer.from(content)] as const);
  const archive = zstdCompressSync(Buffer.concat(buffers.map(([, bytes]) => bytes)), {
    params: { [constants.ZSTD_c_compressionLevel]: thorough ? 19 : 1 },
  });
  return classicScript("web/boot/unpack.ts", {
    archive: archive.toString("base64"),
    contents: buffers.map(([path, { length }]) => [path, length, mediaTypes[extname(path)] ?? ""]),
  });
}

/** The page with the script in it, and nothing left to fetch. */
export function singleFile(page: string, script: string, icon: Uint8Array): string {
  return page
    .replace("SITE/icon.svg", `data:image/svg+xml;base64,${Buffer.from(icon).toString("base64")}`)
    .replace(/ *<(link|script) [^>]*"SITE\/.*\n/g, "")
    .replace("</body>", () => `<script>${script}</script>\n</body>`);
}
