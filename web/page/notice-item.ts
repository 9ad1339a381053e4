import type { Notice } from "../data/dataset.ts";
import { element } from "../dom.ts";

export function noticeItem({ code, message, warning }: Notice): HTMLElement {
  return element("li", { "data-code": code, class: warning ? "warning" : "" }, message);
}
