/** Settings or data that cannot be used. The message is fit to show to a student as it is. */
export class InputError extends Error {
  override name = "InputError";
}
