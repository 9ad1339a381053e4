import type { LoadAsset } from "../assets.ts";
import type { Reader } from "../import/source.ts";

/** For the option `readDatabase`. Nothing of SQLite is fetched until there is a database to read. */
export const databaseReader =
  (loadAsset: LoadAsset): Reader =>
  async (bytes, source) => {
    const { loadSqlite } = await import("./sqlite.ts");
    const { readDatabase } = await import("./database-file.ts");
    return readDatabase(await loadSqlite(loadAsset), bytes, source);
  };
