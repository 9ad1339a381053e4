import { InputError } from "../../input-error.ts";
import { type Contents, damaged, type Source } from "../source.ts";
import { quoted } from "../wording.ts";
import { arrayTable, checkArray, type Field, product, type StoredArray, viewOf } from "./array.ts";
import { elementOf } from "./dtype.ts";

const kind = ".npy file";

function unsupported(dtype: string, name: string): InputError {
  if (/^.?O/.test(dtype)) {
    return new InputError(
      `${name} holds pickled Python objects, which could run code when opened. Save it again as plain numbers: numpy.save(name, numpy.asarray(data, dtype=float)), or use DataFrame.to_csv for a table with text.`,
    );
  }
  const advice = /^.?c/.test(dtype)
    ? "complex numbers. Save their real and imaginary parts as two columns"
    : `values of the type ${quoted(dtype)}, which cannot be read. Convert them with array.astype(float)`;
  return new InputError(`${name} holds ${advice}.`);
}

/** From '<f8', or from a structured type such as [('x', '<f8'), ('name', '<U5')]. */
function fieldsOf(description: string, name: string): Pick<StoredArray, "fields" | "itemSize"> {
  const fieldPattern = /\((?:'([^']*)'|"([^"]*)"), *'([^']*)'\),? */g;
  const parts = description.startsWith("[")
    ? Array.from(description.matchAll(fieldPattern), ([, one, other, dtype = ""]) => ({
        field: one ?? other ?? "",
        dtype,
      }))
    : [{ field: "", dtype: description.slice(1, -1) }];
  if (description.startsWith("[") && description.replace(fieldPattern, "") !== "[]") {
    throw unsupported(description.includes("|O") ? "O" : description, name);
  }
  const fields: Field[] = [];
  let itemSize = 0;
  for (const { field, dtype } of parts) {
    const element = elementOf(dtype);
    const padding =
      parts.length > 1 && field === "" ? /^\|V(\d{1,9})$/.exec(dtype)?.[1] : undefined;
    if (element) fields.push({ name: field, offset: itemSize, element });
    else if (!padding) throw unsupported(dtype, name);
    itemSize += element?.size ?? Number(padding);
  }
  // Items of no size would let a few bytes claim any shape.
  if (fields.length === 0 || itemSize === 0) throw unsupported(description, name);
  return { fields, itemSize };
}

/** The header is a Python literal. It is matched, never evaluated. */
export function parseNpy(bytes: Uint8Array, name: string): StoredArray {
  if (bytes.length < 12) throw damaged(name, kind, "its header is cut short");
  const version = bytes[6] ?? 0;
  if (version < 1 || version > 3)
    throw damaged(name, kind, `it claims to be of version ${version}`);
  const start = version === 1 ? 10 : 12;
  const end =
    start + (version === 1 ? viewOf(bytes).getUint16(8, true) : viewOf(bytes).getUint32(8, true));
  if (end > Math.min(bytes.length, 1e6)) throw damaged(name, kind, "its header is cut short");
  const header = new TextDecoder(version === 3 ? "utf-8" : "latin1").decode(
    bytes.subarray(start, end),
  );
  const description = /['"]descr['"]: *('[^']*'|"[^"]*"|\[.*\])/.exec(header)?.[1];
  const order = /['"]fortran_order['"]: *(True|False)/.exec(header)?.[1];
  const sizes = /['"]shape['"]: *\(([\d, L]*)\)/.exec(header)?.[1];
  if (!description || !order || sizes === undefined || /\d{16}/.test(sizes))
    throw damaged(name, kind, "its header cannot be read");
  const array = {
    ...fieldsOf(description, name),
    shape: (sizes.match(/\d+/g) ?? []).map(Number),
    fortranOrder: order === "True",
    view: viewOf(bytes.subarray(end)),
  };
  checkArray(array, name);
  if (array.view.byteLength > product(array.shape) * array.itemSize) {
    throw new InputError(
      `${name} has more data than its shape says. If several arrays were saved into it, use numpy.savez instead.`,
    );
  }
  return array;
}

export async function readNpy(bytes: Uint8Array, source: Source): Promise<Contents> {
  return { ...arrayTable(parseNpy(bytes, source.name), "", source), reading: { format: "npy" } };
}
