import { decompress } from "fzstd";

// Starts the page from the archive that web/tools/bundle.ts makes.

/** Zstandard, in base 64: the files one after another, in the order of `contents`. */
declare const archive: string;
declare const contents: [path: string, size: number, type: string][];

function unpack(): Map<string, Blob> {
  const text = atob(archive);
  const packed = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) packed[index] = text.charCodeAt(index);
  const whole = new Blob([decompress(packed) as Uint8Array<ArrayBuffer>]);
  let end = 0;
  return new Map(
    contents.map(([path, size, type]) => {
      end += size;
      return [path, whole.slice(end - size, end, type)];
    }),
  );
}

async function start(files: Map<string, Blob>): Promise<void> {
  const addressOf = (path: string) => URL.createObjectURL(files.get(path) as Blob);
  const styles = await (files.get("style.css") as Blob).text();
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(
    styles.replace(/url\("?(?:\.\/)?(fonts\/[^")]+)"?\)/g, (_, path) => `url(${addressOf(path)})`),
  );
  // A sandbox may not fetch the fonts that the served stylesheet names.
  document.querySelector("link[rel=stylesheet]")?.remove();
  document.adoptedStyleSheets = [sheet];
  globalThis.bundledFiles = files;
  const script = document.createElement("script");
  script.src = addressOf("main.js");
  document.head.append(script);
}

start(unpack());
