import { type Contents, damaged, type Source } from "../source.ts";
import { arrayTable, checkArray, product, viewOf } from "./array.ts";
import { elementOf } from "./dtype.ts";

const dtypes: Record<number, string> = {
  8: "u1",
  9: "i1",
  11: ">i2",
  12: ">i4",
  13: ">f4",
  14: ">f8",
};

/** MNIST's format: two zero bytes, a type, the number of axes, their sizes, and the elements. */
export async function readIdx(bytes: Uint8Array, source: Source): Promise<Contents> {
  const [, , type = 0, axes = 0] = bytes;
  const element = elementOf(dtypes[type] ?? "");
  const start = 4 + 4 * axes;
  if (!element || bytes.length < start)
    throw damaged(source.name, "IDX file", "its header is cut short");
  const array = {
    shape: Array.from({ length: axes }, (_, axis) => viewOf(bytes).getUint32(4 + 4 * axis)),
    fortranOrder: false,
    itemSize: element.size,
    fields: [{ name: axes === 1 ? "label" : "", offset: 0, element }],
    view: viewOf(bytes.subarray(start)),
  };
  checkArray(array, source.name);
  if (array.view.byteLength > product(array.shape) * element.size) {
    throw damaged(source.name, "IDX file", "it has more data than its shape says");
  }
  return { ...arrayTable(array, "", source), reading: { format: "idx" } };
}
