import { Monkey, smallWindow } from "../stress/monkey/monkey.ts";
import { expect, test } from "./student.ts";

test.use(smallWindow);

test("200 actions at random break nothing and lose nothing", async ({ context, site }) => {
  const monkey = new Monkey(context, site, 1);
  await monkey.run(200);
  expect([...monkey.faults.values()]).toEqual([]);
  expect(monkey.figuresRead).toBeGreaterThan(0);
});
