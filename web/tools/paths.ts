import { mkdir, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";

export const root = join(import.meta.dirname, "../..");
export const dist = join(root, "dist");

export async function publish(path: string, content: string | Uint8Array): Promise<void> {
  const target = join(dist, path);
  await mkdir(dirname(target), { recursive: true });
  await writeFile(target, content);
}
