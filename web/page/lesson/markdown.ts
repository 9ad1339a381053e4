import katex from "katex";
import { Marked, type TokenizerAndRendererExtension, type Tokens } from "marked";
import { InputError } from "../../input-error.ts";
import { linkedLab } from "../link.ts";

// GitHub's Markdown, with its ways of writing mathematics.

export const mathOptions = { trust: false, strict: "ignore", maxSize: 20 } as const;

export interface MathToken extends Tokens.Generic {
  tex: string;
  display: boolean;
}

/** The formula stays text until the HTML has been sanitised. */
function placeholder({ tex, display }: MathToken): string {
  return `<span data-${display ? "display" : "inline"}="${encodeURIComponent(tex)}"></span>`;
}

function math(level: "block" | "inline", forms: RegExp[]): TokenizerAndRendererExtension {
  return {
    name: `${level}-math`,
    level,
    start: level === "inline" ? (source) => source.indexOf("$") : undefined,
    tokenizer(source) {
      const [raw, tex] = forms.map((form) => form.exec(source)).find(Boolean) ?? [];
      const display = level === "block" || raw?.startsWith("$$");
      return raw === undefined ? undefined : { type: `${level}-math`, raw, tex, display };
    },
    renderer: (token) => placeholder(token as MathToken),
  };
}

const displayed = /^\$\$((?:[^$\\]|\\.)+)\$\$/s;
// As in Pandoc, so that "$5 and $6" are prices.
const inText = /^\$(?!\s)((?:[^$\\]|\\.)+)(?<!\s)\$(?!\d)/s;
const extensions = [
  math("block", [/^\$\$((?:[^$\\]|\\.)+)\$\$ *(?:\n|$)/s, /^```math *\n(.*?)\n``` *(?:\n|$)/s]),
  math("inline", [displayed, /^\$`([^`]+)`\$/, inText]),
];

export function checkMath({ tex, display }: MathToken): void {
  try {
    katex.renderToString(tex, { ...mathOptions, displayMode: display });
  } catch (error) {
    const cause = (error as Error).message.replace("KaTeX parse error: ", "");
    throw new InputError(`A formula cannot be typeset. ${cause}`);
  }
}

/** The "#lab?…" of a link within the page, or of a whole address pasted from any copy of it. */
export function stateOf(href: string, labs: string[]): string | undefined {
  const hash = href.slice(Math.max(0, href.indexOf("#"))).replaceAll("&amp;", "&");
  const isPasted = hash.startsWith("#") && hash.includes("?") && labs.includes(linkedLab(hash));
  if (!href.startsWith("#") && !isPasted) return undefined;
  // A lab's bare name would open it on whatever data the student has loaded.
  return hash.includes("?") || hash === "#" ? hash : `${hash}?`;
}

export function lessonMarkdown(labs: string[]): Marked {
  return new Marked({
    extensions,
    renderer: {
      link(token) {
        const state = stateOf(token.href, labs);
        if (state === undefined) return false;
        const text =
          token.text === token.href ? "this scene" : this.parser.parseInline(token.tokens);
        return `<a href="${state.replaceAll("&", "&amp;").replaceAll('"', "%22")}">${text}</a>`;
      },
    },
  });
}
