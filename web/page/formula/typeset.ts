import { element } from "../../dom.ts";

/** KaTeX is fetched on first use. Empty if that fails: a formula works without its picture. */
export async function typeset(lines: string[]): Promise<HTMLElement[]> {
  if (lines.length === 0) return [];
  try {
    const { default: katex } = await import("katex");
    return lines.map((latex) => {
      const line = element("div", { tabindex: "0" });
      katex.render(`\\displaystyle ${latex}`, line, { trust: false, strict: "ignore" });
      return line;
    });
  } catch {
    return [];
  }
}
