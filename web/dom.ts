export type Child = Node | string | false | undefined;

/** Strings become text nodes, so users' text stays text. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Record<string, string> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const created = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) created.setAttribute(name, value);
  created.append(...children.filter((child) => child !== false && child !== undefined));
  return created;
}

export function button(label: string, press: () => void, className = "button"): HTMLButtonElement {
  const created = element("button", { type: "button", class: className }, label);
  created.addEventListener("click", press);
  return created;
}

// Writing what is already there would still cost a layout, and the reader's selection.

export function setText(node: Node, text: string): void {
  // Rewriting a text node is cheaper than replacing it.
  const only = node.firstChild === node.lastChild && text !== "" && node.firstChild;
  const target = only instanceof Text ? only : node;
  if (target.textContent !== text) target.textContent = text;
}

export function setAttribute(target: Element, name: string, value: string): void {
  if (target.getAttribute(name) !== value) target.setAttribute(name, value);
}

/** Returns a function that calls `work` only when its argument differs from last time, as JSON. */
export function whenChanged<T>(work: (value: T) => void): (value: T) => void {
  let last: string | undefined;
  return (value) => {
    const next = JSON.stringify(value);
    if (next === last) return;
    last = next;
    work(value);
  };
}

/** Opens a popover beside a rectangle of the window, and removes it once it closes. */
export function showPopover(popover: HTMLElement, parent: Element, beside: DOMRect): void {
  popover.popover = "auto";
  popover.classList.add("popover");
  popover.addEventListener("toggle", () => popover.matches(":popover-open") || popover.remove());
  parent.append(popover);
  popover.showPopover();
  const { width, height } = popover.getBoundingClientRect();
  const fitsBelow = beside.bottom + height + 8 < innerHeight;
  const top = Math.max(8, fitsBelow ? beside.bottom + 4 : beside.top - height - 4);
  const left = Math.max(8, Math.min(beside.left, innerWidth - width - 8));
  popover.style.left = `${left + scrollX}px`;
  popover.style.top = `${top + scrollY}px`;
  popover.querySelector<HTMLElement>("input, button")?.focus();
}
