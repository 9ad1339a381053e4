import { writeFile } from "node:fs/promises";
import { extname } from "node:path";
import { convert } from "../api/converge-lab.ts";
import { InputError } from "../input-error.ts";
import { type FileFlags, openTables } from "./files.ts";

const formats = new Map<string, "csv" | "json" | "sqlite">([
  [".csv", "csv"],
  [".json", "json"],
  [".sqlite", "sqlite"],
  [".sqlite3", "sqlite"],
  [".db", "sqlite"],
]);

/** The format is that of the new file's name. */
export async function convertFile(
  path: string,
  file: string,
  flags: FileFlags & { force?: boolean },
) {
  const format = formats.get(extname(file).toLowerCase());
  if (!format) throw new InputError(`--to must end in one of ${[...formats.keys()].join(", ")}.`);
  const { bytes, notices } = await convert(await openTables(path, flags), format, {
    query: flags.query,
  });
  await writeFile(file, bytes, { flag: flags.force ? "w" : "wx" }).catch(
    ({ code, message }: NodeJS.ErrnoException) => {
      throw new InputError(
        code === "EEXIST"
          ? `${file} exists already. Add --force to replace it.`
          : `${file} cannot be written: ${message}`,
      );
    },
  );
  return { file, format, notices };
}
