import * as fc from "fast-check";

// Damage to a sound text, or to bytes held as Latin-1 text. An edit is plain data, so it shrinks.

const edgeNumbers = [
  ...["0", "1", "-1", "255", "65536", "2147483648", "4294967295", "9007199254740993"],
  ...["1e308", "1e999", "1e-320", "-0", "0.5", "", "9".repeat(310)],
];
const commonPieces = [..."\0\t\n\r \"'\\,;.-+()[]{}<>&%#=/", "constructor", "__proto__"];

export const oddText = fc.oneof(
  fc.string({ unit: "binary", maxLength: 6 }),
  fc.string({ maxLength: 6 }),
  fc.constantFrom("\ud800", "\udc00", "é", "数", "😀", "\ufeff", "\u202e", "\u00a0", "−"),
);

/** Without bias, which would gather the edits at the two ends. */
const place = fc.noBias(fc.nat(9999));
const extent = fc.oneof(fc.nat(4), fc.nat(60));

/** A few edits, which draw on pieces that mean something to the parser. */
export function editsWith(pieces) {
  const piece = fc.oneof(
    { arbitrary: fc.constantFrom(...pieces), weight: 3 },
    fc.constantFrom(...commonPieces),
    oddText,
  );
  // Long runs find what takes quadratic time or more, and what recurses.
  const times = fc.constantFrom(2, 3, 60, 60, 5000);
  const edit = fc.oneof(
    { arbitrary: fc.record({ place, insert: piece }), weight: 3 },
    fc.record({ place, insert: piece, times }),
    fc.record({ place: fc.constantFrom(0, 10_000), insert: piece, times }),
    fc.record({ place, overwrite: piece }),
    fc.record({ place, remove: extent }),
    fc.record({ place, repeat: extent, times }),
    fc.record({ place, moveLineTo: place }),
    { arbitrary: fc.record({ place, number: fc.constantFrom(...edgeNumbers) }), weight: 2 },
    fc.record({ place, cut: fc.constant(true) }),
  );
  return fc.array(edit, { maxLength: 4 });
}

const longest = 500_000;

function withEdit(text, edit) {
  const indexIn = ({ length }, share = edit.place) => Math.floor((length * share) / 10_000);
  const at = indexIn(text);
  const [before, after] = [text.slice(0, at), text.slice(at)];
  if ("insert" in edit) return before + edit.insert.repeat(edit.times ?? 1) + after;
  if ("overwrite" in edit) return before + edit.overwrite + after.slice(edit.overwrite.length);
  if ("remove" in edit) return before + after.slice(edit.remove);
  if ("repeat" in edit) return before + after.slice(0, edit.repeat).repeat(edit.times) + after;
  if ("number" in edit) return before + after.replace(/\d+(?:\.\d+)?/, edit.number);
  if ("cut" in edit) return before;
  const lines = text.split("\n");
  const moved = lines.splice(indexIn(lines), 1);
  return lines.toSpliced(indexIn(lines, edit.moveLineTo), 0, ...moved).join("\n");
}

export const edited = (text, edits) =>
  edits.reduce((sofar, edit) => withEdit(sofar, edit).slice(0, longest), text);

export const editedBytes = (bytes, edits) =>
  Buffer.from(edited(Buffer.from(bytes).toString("latin1"), edits), "latin1");

/** One value of a JSON document is swapped for another, of any type. */
export const swaps = fc.array(
  fc.record({
    place,
    value: fc.oneof(
      fc.jsonValue({ maxDepth: 1 }),
      fc.constantFrom(undefined, null, [], {}, [null], { toString: 1 }, "constructor", -1, 1e300),
    ),
  }),
  { minLength: 1, maxLength: 3 },
);

export function swapped(document, chosen) {
  const holder = structuredClone({ document });
  const slotsOf = (parent) =>
    typeof parent === "object" && parent !== null
      ? Object.keys(parent).flatMap((key) => [[parent, key], ...slotsOf(parent[key])])
      : [];
  for (const { place, value } of chosen) {
    const slots = slotsOf(holder);
    const [parent, key] = slots[Math.floor((slots.length * place) / 10_000)];
    parent[key] = structuredClone(value);
  }
  return holder.document;
}
