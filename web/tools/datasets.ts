import { globSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import Papa from "papaparse";
import type { BundledId } from "../data/bundled.ts";
import { root } from "./paths.ts";

// The bundled files are made from pinned packages, so that the repository holds no one else's data.

type Cell = string | number | null | undefined;

const rowsOf = (text: string) => Papa.parse<string[]>(text, { skipEmptyLines: true }).data;

function fromPython(file: string): Buffer {
  const prefix = process.env.CONVERGE_LAB_DATASETS;
  const [path] = globSync(`${prefix}/lib/python*/site-packages/${file}`);
  if (!path) throw new Error(`${file} is not installed. Build through ./lab.`);
  return readFileSync(path);
}

const fromScikitLearn = (file: string) => fromPython(`sklearn/datasets/data/${file}`);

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

function longley(): Cell[][] {
  const [, ...rows] = rowsOf(fromPython("statsmodels/datasets/longley/longley.csv").toString());
  return [
    ["prices", "GNP", "unemployed", "armed forces", "population", "year", "employed"],
    ...rows.map(([, employed, ...predictors]) => [...predictors, employed]),
  ];
}

function anscombe(): Cell[][] {
  const records: { Series: string; X: number; Y: number }[] = JSON.parse(fromVega("anscombe.json"));
  // The package has 4.81 here, where the quartet has 4.82.
  const misprinted = records.find(({ Series, X }) => Series === "I" && X === 7);
  if (misprinted) misprinted.Y = 4.82;
  const sets = ["I", "II", "III", "IV"].map((id) => records.filter(({ Series }) => Series === id));
  return [
    sets.flatMap((_, set) => [`x${set + 1}`, `y${set + 1}`]),
    ...(sets[0] ?? []).map((_, row) => sets.flatMap((set) => [set[row]?.X, set[row]?.Y])),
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

/** Albers' equal-area cone for the contiguous states, in Earth radii from 96° W, 38° N. */
function albers(longitude: number, latitude: number): [x: number, y: number] {
  const sine = (degrees: number) => Math.sin((degrees * Math.PI) / 180);
  const cone = (sine(29.5) + sine(45.5)) / 2;
  const radius = (at: number) =>
    Math.sqrt(1 + sine(29.5) * sine(45.5) - 2 * cone * sine(at)) / cone;
  const turn = cone * (longitude + 96);
  return [radius(latitude) * sine(turn), radius(38) - radius(latitude) * sine(90 - turn)];
}

/** Far-off places are drawn below the rest: `centre` in degrees goes to `at` on the map. */
const mapInsets = [
  { states: ["AK"], centre: [-152, 62], at: [-0.26, -0.24], scale: 0.45 },
  { states: ["HI"], centre: [-157, 21], at: [-0.1, -0.27], scale: 1 },
  { states: ["PR", "VI"], centre: [-66, 18], at: [0.32, -0.27], scale: 1.6 },
] as const;

function placeOnMap(state: string, longitude: number, latitude: number): number[] {
  const inset = mapInsets.find(({ states }) => states.some((known) => known === state));
  if (!inset) return albers(longitude, latitude);
  const { centre, at, scale } = inset;
  const radians = Math.PI / 180;
  return [
    at[0] + scale * radians * (longitude - centre[0]) * Math.cos(centre[1] * radians),
    at[1] + scale * radians * (latitude - centre[1]),
  ];
}

function usFlights(): Cell[][] {
  const places = new Map(
    rowsOf(fromVega("airports.csv")).map(([code, , , state = "", , latitude, longitude]) => [
      code,
      placeOnMap(state, Number(longitude), Number(latitude)).map((at) => Math.round(1000 * at)),
    ]),
  );
  const [header = [], ...routes] = rowsOf(fromVega("flights-airport.csv"));
  return [
    [...header, "origin_x", "origin_y", "destination_x", "destination_y"],
    ...routes.map((route) => [...route, ...route.slice(0, 2).flatMap((at) => places.get(at))]),
  ];
}

export function bundledFiles(): [id: string, csv: string][] {
  const makers: Record<BundledId, () => Cell[][]> = {
    iris,
    digits,
    penguins,
    longley,
    anscombe,
    "les-miserables": lesMiserables,
    "us-flights": usFlights,
  };
  return Object.entries(makers).map(([id, make]) => [
    id,
    `${Papa.unparse(make(), { newline: "\n" })}\n`,
  ]);
}
