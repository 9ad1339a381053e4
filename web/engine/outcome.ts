import { InputError } from "../input-error.ts";

export type Outcome<T> = { value: T } | { problem: string } | { fault: string };

export function unwrap<T>(outcome: Outcome<T>): T {
  if ("problem" in outcome) throw new InputError(outcome.problem);
  if ("fault" in outcome) throw new Error(outcome.fault);
  return outcome.value;
}
