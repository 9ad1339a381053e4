import { lab } from "../support/lab.ts";

// The built API, but every call of openLab gives the same engine.

export * from "../../dist/converge-lab.js";

const labs = lab.list();
export const openLab = async () => ({ ...lab, list: () => labs });
