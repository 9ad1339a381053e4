import { InputError } from "../input-error.ts";
import type { Corrections } from "./options.ts";

export interface Answer {
  label: string;
  /** To be added to the options of the next read. */
  options: Corrections;
}

/** A file with several readings. The page asks the question; the message also names the flags. */
export class AmbiguousFileError extends InputError {
  override name = "AmbiguousFileError";
  readonly question: string;
  readonly answers: Answer[];

  constructor(question: string, answers: Answer[], flags: string) {
    super(`${question} Settle it with ${flags}.`);
    this.question = question;
    this.answers = answers;
  }
}
