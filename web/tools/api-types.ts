import { execFileSync } from "node:child_process";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { publish, root } from "./paths.ts";

/** Puts the declarations of dist/converge-lab.js and dist/element.js beside them. */
export async function publishApiTypes(): Promise<void> {
  execFileSync("tsc", ["--project", join(root, "web/api")], { stdio: "inherit" });
  await publish("types/engine-module.d.ts", await readFile(join(root, "build/engine.d.ts")));
  await publish("converge-lab.d.ts", 'export * from "./types/api/converge-lab.js";\n');
  // The script exports nothing: it defines the element.
  await publish("element.d.ts", 'export type * from "./types/embed/element.js";\n');
}
