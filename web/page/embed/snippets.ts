import { element } from "../../dom.ts";
import { embedQuery } from "../../embed/options.ts";

export interface Snippet {
  title: string;
  link: string;
  options: [key: string, text: string][];
}

// The browser writes the markup, so whatever is in a link or a title stays text.

export function elementSnippet({ title, link, options }: Snippet): string {
  const script = element("script", { src: new URL("element.js", location.href).href });
  const lab = document.createElement("converge-lab");
  for (const [name, value] of [["title", title], ...options, ["link", link]] as const) {
    lab.setAttribute(name, value);
  }
  return `${script.outerHTML}\n${lab.outerHTML}`;
}

export function frameSnippet({ title, link, options }: Snippet): string {
  return element("iframe", {
    title,
    src: new URL(embedQuery(options) + link, location.href).href,
    width: "100%",
    height: "760",
    loading: "lazy",
    allow: "clipboard-write; fullscreen",
    frameborder: "0",
  }).outerHTML;
}
