import { embedQuery, escapeKeepingCommas, optionKeys } from "./options.ts";

// From the attributes of <converge-lab> to the address of its frame.

const ownAttributes = ["lab", "link", "site", ...optionKeys];
const pageAttributes =
  /^(id|class|style|title|hidden|inert|lang|dir|slot|part|role|tabindex|translate|(data|aria)-.*|on[a-z]+|_.*)$/;

/** The key in a link that an attribute stands for. HTML's own attributes stand for none. */
export function linkKey(attribute: string): string | undefined {
  const isOther = ownAttributes.includes(attribute) || pageAttributes.test(attribute);
  return isOther ? undefined : attribute.replaceAll("-", "_");
}

export const shapesFrame = (attribute: string) => ownAttributes.includes(attribute);

function linkOf(attributes: Map<string, string>, base: string): string {
  const [linked = "", ...query] = (attributes.get("link") ?? "").replace(/^[^#]*#/, "").split("?");
  const pairs = [...attributes].flatMap(([name, value]) => {
    const key = linkKey(name);
    // The frame would look for a file beside the site, not beside the host page.
    const isAddress = (key === "data" || key === "labels") && URL.canParse(value, base);
    return key
      ? `${key}=${escapeKeepingCommas(isAddress ? new URL(value, base).href : value)}`
      : [];
  });
  const all = [query.join("?"), ...pairs].filter((part) => part !== "");
  return `#${attributes.get("lab") ?? linked}?${all.join("&")}`;
}

export function frameAddress(
  attributes: Map<string, string>,
  host: { base: string; origin: string },
  site: string,
): URL {
  const options = [...attributes].filter(([name]) => optionKeys.includes(name));
  const folder = new URL(attributes.get("site")?.replace(/\/?$/, "/") ?? site, host.base);
  const query = embedQuery([...options, ["origin", host.origin]]);
  return new URL(`index.html${query}${linkOf(attributes, host.base)}`, folder);
}
