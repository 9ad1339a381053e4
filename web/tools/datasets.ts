import { globSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import Papa from "papaparse";
import type { BundledId } from "../data/bundled.ts";
import { root } from "./paths.ts";

// The bundled files are made from pinned packages, so that the repository holds no one else's data.

type Cell = string | number | null | undefined;

const rowsOf = (text: string) => Papa.parse<string[]>(text, { skipEmptyLines: true }).data;

function fromScikitLearn(file: string): Buffer {
  const prefix = process.env.CONVERGE_LAB_DATASETS;
  const [path] = globSync(`${prefix}/lib/python*/site-packages/sklearn/datasets/data/${file}`);
  if (!path) throw new Error(`${file} is not installed. Build through ./lab.`);
  return readFileSync(path);
}

function fromVega(file: string): string {
  return readFileSync(join(root, "node_modules/vega-datasets/data", file), "utf8");
}

function iris(): Cell[][] {
  const [header = [], ...rows] = rowsOf(fromScikitLearn("iris.csv").toString());
  const species = header.slice(2);
  return [
    ["sepal length (cm)", "sepal width (cm)", "petal length (cm)", "petal width (cm)", "species"],
    ...rows.map((row) => [...row.slice(0, 4), species[Number(row[4])]]),
  ];
}

function digits(): Cell[][] {
  const pixels = Array.from({ length: 64 }, (_, index) => `pixel ${index + 1}`);
  return [[...pixels, "digit"], ...rowsOf(gunzipSync(fromScikitLearn("digits.csv.gz")).toString())];
}

function penguins(): Cell[][] {
  const records: Record<string, Cell>[] = JSON.parse(fromVega("penguins.json"));
  const measurements = [
    "Beak Length (mm)",
    "Beak Depth (mm)",
    "Flipper Length (mm)",
    "Body Mass (g)",
  ];
  const kept = ["Species", "Island", ...measurements];
  const sexes: Record<string, string> = { MALE: "male", FEMALE: "female" };
  return [
    [...kept.map((name) => name.toLowerCase()), "sex"],
    ...records.map((record) => [...kept.map((name) => record[name]), sexes[String(record.Sex)]]),
  ];
}

function lesMiserables(): Cell[][] {
  const graph: {
    nodes: { name: string }[];
    links: { source: number; target: number; value: number }[];
  } = JSON.parse(fromVega("miserables.json"));
  const name = (node: number) => graph.nodes[node]?.name;
  return [
    ["source", "target", "chapters"],
    ...graph.links.map(({ source, target, value }) => [name(source), name(target), value]),
  ];
}

function usFlights(): Cell[][] {
  return rowsOf(fromVega("flights-airport.csv"));
}

export function bundledFiles(): [id: string, csv: string][] {
  const makers: Record<BundledId, () => Cell[][]> = {
    iris,
    digits,
    penguins,
    "les-miserables": lesMiserables,
    "us-flights": usFlights,
  };
  return Object.entries(makers).map(([id, make]) => [
    id,
    `${Papa.unparse(make(), { newline: "\n" })}\n`,
  ]);
}
