import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { dataInUse, pick } from "./data-student.ts";
import { expect, test } from "./student.ts";

const file = join(import.meta.dirname, "../../../shared/data/real/cms_zmumu.csv");

test("a student finds the mass and width of the Z in CMS's muon pairs", async ({
  student,
  page,
}) => {
  test.skip(!existsSync(file), "../shared is absent");
  await student.open("curve-fit?preset=peak");
  await pick(student, "Load data", { "cms_zmumu.csv": readFileSync(file) });
  await expect(dataInUse(student)).toContainText("cms_zmumu");
  await expect(student.control("data_kind")).toHaveValue("histogram");

  await student.control("x").selectOption("M");
  await student.type("range", "70, 110");
  await student.type("bins", "80");
  await student.control("ready_model").selectOption({ label: "Lorentzian peak on a line" });
  await student.settled();
  await student.finish();

  await expect(student.sentence).toContainText("m = 90.799 ± 0.029, Γ = 3.850 ± 0.071");
  await expect(student.column("coefficients", 0)).toHaveText(["A", "b", "c", "m", "Gamma"]);
  await expect(student.column("coefficients", 1).nth(3)).toHaveText("90.7991");
  await expect(page.locator("[data-code=histogram]")).toContainText("of 10,851 values");
  // The detector's blur and radiation are not in the model, and the page must say that it shows.
  await expect(page.locator("[data-code=poor-fit]")).toContainText("161.5 for 75 degrees");
});
