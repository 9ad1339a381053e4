/** Runs in the page. It reads every text as it appears, and reports faults as console errors. */
export function openEyes() {
  const notANumber = /\b(NaN|Infinity)\b|\[object |(?<![\w-])-?(nan|inf)\b/;
  // Labs say "undefined" of a number without a value. Elsewhere, but for prose, a script leaked it.
  const fromLabs = `.state, [role=status], [aria-live], .metrics, .notices, td, dialog, .popover,
    [data-twin=figure], .formula, .lesson, svg`;
  const attributes = "aria-label aria-description aria-valuetext title style href".split(" ");
  const reported = new Set();

  function read(text, element) {
    // What a student typed comes back in quotation marks.
    const own = text?.replace(/“[^”]*”/g, "") ?? "";
    const leaked =
      /(?<!\b(is|are|be|or|an|and|left) )undefined/.test(own) && !element.closest(fromLabs);
    if (!leaked && !notANumber.test(own)) return;
    if (reported.has(text) || element.closest(".notes")) return;
    reported.add(text);
    const place = element.closest("[data-id], [data-metric], [data-table], [class]") ?? element;
    const { id, metric, table } = place.dataset;
    const name = id ?? metric ?? table ?? place.getAttribute("class") ?? place.tagName;
    console.error(`Bare text in ${name}: ${text.slice(0, 300)}`);
  }

  function readAll(node) {
    if (node instanceof Text) return node.parentElement && read(node.data, node.parentElement);
    if (!(node instanceof Element) || node.matches(".notes, .katex, style")) return;
    for (const name of attributes) read(node.getAttribute(name), node);
    for (const child of node.childNodes) readAll(child);
  }

  new MutationObserver((records) => {
    for (const { type, target, attributeName, addedNodes } of records) {
      if (type === "attributes") read(target.getAttribute(attributeName), target);
      else for (const node of type === "childList" ? addedNodes : [target]) readAll(node);
    }
  }).observe(document, {
    subtree: true,
    childList: true,
    characterData: true,
    attributeFilter: attributes,
  });

  // Downloads are kept from the disk: figures are read, and saved work is handed to the monkey.
  let savedWork = null;
  const { click } = HTMLAnchorElement.prototype;
  HTMLAnchorElement.prototype.click = async function () {
    if (!this.download) return click.call(this);
    const name = this.download;
    const file = await fetch(this.href);
    if (name.endsWith(".converge")) savedWork = [...new Uint8Array(await file.arrayBuffer())];
    if (!name.endsWith(".svg")) return;
    const drawing = new DOMParser().parseFromString(await file.text(), "image/svg+xml");
    if (drawing.querySelector("parsererror")) console.error(`${name} is not well-formed.`);
    drawing.documentElement.dataset.id = name;
    for (const text of drawing.querySelectorAll("text")) read(text.textContent, text);
    figuresRead++;
  };
  let figuresRead = 0;

  globalThis.Worker = class extends Worker {
    constructor(...args) {
      super(...args);
      this.addEventListener("message", ({ data }) => {
        if (data.type === "fault") console.error(`The engine failed: ${data.text}`);
      });
    }
  };

  globalThis.look = (targets) => {
    const find = (selector) => document.querySelector(selector);
    for (const field of document.querySelectorAll("[data-twin]:is(input, textarea):not(:focus)")) {
      read(field.value, field);
    }
    read(location.hash.replaceAll(/[=&,]/g, " "), document.body);
    const complaint = /[^×]*engine (was restarted|fail)[^×]*/.exec(find(".messages")?.textContent);
    const seen = {
      address: location.hash,
      complaint: complaint?.[0],
      data: find(".scenes nav button[aria-current]")?.textContent,
      quiet: !!find(".lab[data-waiting=false]") && !!find(".load-card[hidden]"),
      place: find("dialog:modal") ? "dialog" : find(".lab") ? "lab" : "elsewhere",
      absent: targets.filter((selector) => !find(selector)),
      savedWork,
      figuresRead,
    };
    [savedWork, figuresRead] = [null, 0];
    return seen;
  };
}
