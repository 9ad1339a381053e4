import { assetsBeside } from "../assets.ts";
import * as readers from "../import/read.ts";
import { databaseReader } from "../sql/database-reader.ts";

// The readers, with SQLite from the folder that holds this module.

const readDatabase = databaseReader(assetsBeside(import.meta.url));

export const readDataset: typeof readers.readDataset = (file, options) =>
  readers.readDataset(file, { readDatabase, ...options });

export const readDatasets: typeof readers.readDatasets = (files, options) =>
  readers.readDatasets(files, { readDatabase, ...options });
