import type { Notice } from "../data/dataset.ts";

export type Value = number | boolean | string | number[] | string[];
export type Values = Record<string, Value>;
export type Status = "running" | "converged" | "diverged" | "finished";

export type ParameterType =
  | "real"
  | "integer"
  | "boolean"
  | "choice"
  | "choices"
  | "point"
  | "numbers"
  | "text"
  | "texts"
  | "column"
  | "columns"
  | "formula"
  | "matrix";

export type Role =
  "none" | "features" | "x" | "y" | "error" | "label" | "source" | "target" | "weight";

export interface Parameter {
  key: string;
  label: string;
  symbol: string;
  help: string;
  unit: string;
  type: ParameterType;
  default: Value;
  min: number | null;
  max: number | null;
  /** Where a logarithmic slider starts. */
  logFrom: number | null;
  options: { id: string; label: string }[];
  effect: "live" | "restart" | "view";
  placement: "first" | "more" | "hidden";
  role: Role;
}

export interface Preset {
  id: string;
  title: string;
  description: string;
  pace?: number;
}

export interface LabInfo {
  id: string;
  title: string;
  summary: string;
  params: Parameter[];
  presets: [Preset, ...Preset[]];
  /** The parameter that ends a run after so many steps, or empty. */
  lengthKey: string;
  revision: number;
}

export interface Metric {
  key: string;
  label: string;
  value: number;
  help: string;
  error?: number;
  percent: boolean;
  quiet: boolean;
}

export interface ControlHint {
  key: string;
  chosen?: Value;
  max?: number;
  marks: { value: number; label: string }[];
  idle: boolean;
}

export interface Suggestion {
  id: string;
  label: string;
  help: string;
  after: string;
  changes: Values;
}

export interface Report {
  sentence: string;
  metrics: Metric[];
  notices: Notice[];
  hints: ControlHint[];
  suggestions: Suggestion[];
}

export interface ResultTable {
  key: string;
  title: string;
  columns: { key: string; label: string; values: number[] | string[] }[];
  totalRows?: number;
  totalColumns?: number;
}

/** Live parameters that took new values once a run had reached a step. */
export interface Change {
  step: number;
  values: Values;
}

/** With the data, all that decides a run. */
export interface Scene {
  lab: string;
  values: Values;
  seed: number;
  /** Made during the run, at rising steps. The values are then those that it starts with. */
  changes?: Change[];
}

export const datasetKey = "dataset";
export const excludeKey = "exclude";
export const computedKey = "computed";
export const filterKey = "filter";
export const ownData = "own";
export const defaultSeed = 1;
