import DOMPurify from "dompurify";
import katex from "katex";
import { button, element } from "../../dom.ts";
import type { RawHtml } from "./lesson.ts";
import { mathOptions } from "./markdown.ts";
import { otherHosts } from "./scene.ts";

// Nothing on these lists runs script, sets a style, takes input or, but for img, fetches anything.
const allowed = {
  ALLOWED_TAGS: `a b blockquote br code dd del details div dl dt em h3 h4 h5 h6 hr i img kbd li ol p
    pre span strong sub summary sup table tbody td th thead tr ul`.split(/\s+/),
  ALLOWED_ATTR: "align alt colspan data-display data-inline href rowspan src start title".split(
    " ",
  ),
  ALLOW_ARIA_ATTR: false,
  ALLOW_DATA_ATTR: false,
};

const resolved = (address: string, base: string) =>
  address !== "" && URL.canParse(address, base) ? new URL(address, base) : undefined;

function typeset(place: HTMLElement, output: "mathml" | "htmlAndMathml"): void {
  const { display, inline } = place.dataset;
  const tex = new URLSearchParams(`tex=${display ?? inline}`).get("tex") ?? "";
  const displayMode = display !== undefined;
  katex.render(tex, place, { ...mathOptions, displayMode, output, throwOnError: false });
}

/** To follow the words of whatever opens the link. */
export function fetchWarning(link: string): string {
  const hosts = otherHosts(link, location.href);
  return hosts.length > 0 ? ` (fetches data from ${hosts.join(" and ")})` : "";
}

function mendLink(link: HTMLAnchorElement, base: string): void {
  const href = link.getAttribute("href") ?? "";
  if (href.startsWith("#")) {
    link.append(fetchWarning(href));
    return;
  }
  const url = resolved(href, base);
  if (!url || !/^(https?|mailto):$/.test(url.protocol)) link.removeAttribute("href");
  else Object.assign(link, { href: url.href, target: "_blank", rel: "noopener noreferrer" });
}

/** A picture from another host tells that host who is reading, so the student decides. */
function picture(original: HTMLImageElement, base: string): Node {
  const url = resolved(original.getAttribute("src") ?? "", base);
  const { alt } = original;
  if (!url || !/^(https?|data):$/.test(url.protocol)) return new Text(alt);
  const image = () => element("img", { alt, referrerpolicy: "no-referrer", src: url.href });
  if (url.protocol === "data:" || url.origin === location.origin) return image();
  const ask = button(`Fetch a picture from ${url.host}${alt && `: ${alt}`}`, () =>
    ask.replaceWith(image()),
  );
  return ask;
}

/** Still in a document of its own, where pictures do not load. */
const sanitised = (html: RawHtml) =>
  DOMPurify.sanitize(html, { ...allowed, RETURN_DOM_FRAGMENT: true }) ?? new DocumentFragment();
const formulasIn = (content: DocumentFragment) =>
  content.querySelectorAll<HTMLElement>("[data-inline], [data-display]");

export function render(html: RawHtml, base = location.href): DocumentFragment {
  const content = sanitised(html);
  for (const image of content.querySelectorAll("img")) image.replaceWith(picture(image, base));
  for (const link of content.querySelectorAll("a")) mendLink(link, base);
  for (const place of formulasIn(content)) typeset(place, "htmlAndMathml");
  // What may scroll sideways must be within the keyboard's reach.
  for (const wide of content.querySelectorAll("pre, table, [data-display]")) {
    wide.setAttribute("tabindex", "0");
  }
  return content;
}

/** For a file that stands alone: no links, no pictures, and mathematics that needs no fonts. */
export function renderPlain(html: RawHtml): DocumentFragment {
  const content = sanitised(html);
  for (const image of content.querySelectorAll("img")) image.replaceWith(image.alt);
  for (const link of content.querySelectorAll("a")) link.replaceWith(...link.childNodes);
  for (const place of formulasIn(content)) typeset(place, "mathml");
  return content;
}

export function plainText(html: RawHtml): string {
  const content = renderPlain(html);
  for (const source of content.querySelectorAll("annotation")) source.remove();
  return content.textContent;
}
