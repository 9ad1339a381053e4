import assert from "node:assert/strict";
import { gzipSync } from "node:zlib";
import * as fc from "fast-check";
import { readDataset } from "../../web/import/read.ts";
import { fileOfInline, isInline, linkable } from "../../web/page/data/inline.ts";
import { sourceOfFiles } from "../../web/page/data/source.ts";
import { linkedData, linkedLab, readLink, writeLink } from "../../web/page/link.ts";
import { resolveOpening } from "../../web/worker/opening.ts";
import { engine } from "../support/bare-engine.ts";
import { edited, editsWith, oddText } from "./edits.ts";
import { assertWorded, fuzz, unlessRefused } from "./fuzz.ts";
import { assertSound } from "./sound-table.ts";

const anyLab = fc.noBias(fc.constantFrom(...engine.labs.map(({ id }) => id)));
const pieces = [
  "&",
  "=",
  "?",
  "@5",
  "%",
  "%2C",
  "%ED%A0%80",
  "%00",
  "&step=",
  "&seed=",
  "&v=",
  "&dataset=own",
];

fuzz(
  "a damaged link opens, with a message for what is left out",
  200,
  fc.tuple(anyLab, fc.nat(20), editsWith(pieces), fc.boolean()),
  ([id, which, edits, hasFile]) => {
    const lab = engine.lab(id);
    const withOwnData = hasFile && lab.params.some(({ key }) => key === "dataset");
    const preset = lab.presets[which % lab.presets.length].id;
    const values = engine.presetValues(id, preset);
    const live = lab.params.filter(({ effect }) => effect === "live").slice(0, 2);
    const changes = live.map(({ key }, at) => ({ step: 5 * at, values: { [key]: values[key] } }));
    const hash = edited(writeLink(lab, { scene: { values, seed: 7, changes }, preset }), edits);
    linkedLab(hash);
    const link = readLink(lab, hash);
    const opening = { ...link, lab: id, ownParams: link.params };
    const { messages } = resolveOpening(engine, opening, withOwnData, withOwnData);
    for (const message of [...link.messages, ...messages]) assertWorded(message, hash);
  },
);

const text = fc
  .array(fc.oneof(oddText, fc.constantFrom(...pieces, ",", "+", " ")))
  .map((parts) => parts.join("").toWellFormed());
const number = fc.double({ noNaN: true, noDefaultInfinity: true }).map((value) => value + 0);
const valueOfType = (type) => {
  if (type === "boolean") return fc.boolean();
  if (["real", "integer"].includes(type)) return number;
  if (["point", "numbers"].includes(type)) return fc.array(number);
  // One empty name and no name are written alike, and mean the same.
  return ["choices", "texts", "columns"].includes(type) ? fc.array(text.filter(Boolean)) : text;
};
const anyScene = anyLab.chain((lab) =>
  fc.record({
    lab: fc.constant(lab),
    seed: fc.nat(2 ** 32 - 1),
    values: fc.record(
      Object.fromEntries(engine.lab(lab).params.map(({ key, type }) => [key, valueOfType(type)])),
      { noNullPrototype: true },
    ),
  }),
);

fuzz(
  "any values come back from a link that has been through an address bar",
  60,
  anyScene,
  (scene) => {
    const lab = engine.lab(scene.lab);
    const { hash } = new URL(writeLink(lab, { scene, preset: "any" }), "file:///index.html");
    const { params, seed, messages } = readLink(lab, hash);
    assert.deepEqual(
      [linkedLab(hash), params, seed, messages],
      [lab.id, scene.values, scene.seed, []],
    );
  },
);

fuzz(
  "a small file comes back from its link",
  40,
  fc.tuple(text, text.filter(Boolean)),
  async ([name, content]) => {
    const [lab] = engine.labs;
    const source = await linkable(
      sourceOfFiles([new File([`x\n${content}`], name)], { sheet: name }),
    );
    const hash = writeLink(lab, { scene: { values: {}, seed: 1 }, preset: "any", source });
    const { files, corrections } = linkedData(hash);
    const file = fileOfInline(files[0].url);
    const unpacked = new Response(file.stream().pipeThrough(new DecompressionStream("gzip")));
    assert.deepEqual(
      [file.name, corrections.sheet, await unpacked.text()],
      [name, name, `x\n${content}`],
    );
  },
);

const packed = gzipSync("x;y\n1,5;2\n3;4\n").toString("base64url");
const corrections = "separator=semicolon&decimal=comma&header_row=1&date_order=dmy&clock=hours";

fuzz(
  "data in a damaged link is read or refused",
  150,
  editsWith([...pieces, ":", "A"]),
  (edits) => {
    const hash = `#pca?${edited(`data=inline:a.csv:${packed}&${corrections}`, edits)}`;
    const source = linkedData(hash);
    if (!source || !isInline(source.files[0].url)) return;
    return unlessRefused(async () => {
      const file = fileOfInline(source.files[0].url);
      const bytes = new Uint8Array(await file.arrayBuffer());
      assertSound(await readDataset({ name: file.name, bytes }, source.corrections), hash);
    }, hash);
  },
);
