import type { Dataset } from "./dataset.ts";

export interface BundledData {
  title: string;
  credit: string;
  image?: Dataset["image"];
}

/** The data sets that ship in data/ID.csv. web/tools/datasets.ts makes the files. */
export const bundledData = {
  iris: {
    title: "Iris",
    credit: "Anderson's measurements, from Fisher (1936), as distributed with scikit-learn.",
  },
  digits: {
    title: "Handwritten digits",
    credit:
      "Alpaydin and Kaynak (1998), UCI Machine Learning Repository, CC BY 4.0, as distributed with scikit-learn.",
    image: { height: 8, width: 8 },
  },
  penguins: {
    title: "Penguins",
    credit: "Horst, Hill and Gorman (2020), Palmer Station LTER, CC0, from vega-datasets.",
  },
  longley: {
    title: "US employment, 1947–1962",
    credit: "Longley (1967), public domain, as distributed with statsmodels.",
  },
  anscombe: {
    title: "Anscombe's quartet",
    credit: "Made-up numbers by Anscombe (1973), from vega-datasets with one misprint put right.",
  },
  "les-miserables": {
    title: "Les Misérables",
    credit: "Knuth, The Stanford GraphBase (1993), from vega-datasets.",
  },
  "us-flights": {
    title: "US flights, 2008",
    credit:
      "US Bureau of Transportation Statistics; routes and airport positions from vega-datasets.",
  },
} satisfies Record<string, BundledData>;

export type BundledId = keyof typeof bundledData;

export function isBundled(id: string): id is BundledId {
  return Object.hasOwn(bundledData, id);
}
