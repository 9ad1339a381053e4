/**
 * Runs in the page. Each deed takes the monkey's dice, and says what it did, or nothing if the page
 * has nothing to do it to. Working form controls from here is many times quicker than the mouse.
 */
export function lendHands({ oddTexts, formulas, queries }) {
  const pick = (list, die) => list[Math.floor(die * list.length)];
  const fire = (target, type) => target.dispatchEvent(new Event(type, { bubbles: true }));
  const nameOf = (target) =>
    (target.dataset.id ?? target.ariaLabel ?? (target.textContent || target.tagName)).slice(0, 60);

  function within(selector) {
    const reach = document.querySelector("dialog:modal") ?? document;
    return [...reach.querySelectorAll(selector)].filter(
      (target) => target.checkVisibility() && !target.disabled && !target.readOnly,
    );
  }

  /** Mostly a variation on what is there, since most nonsense is refused at the door. */
  function textFor(field, [kind, which, how]) {
    if (field.ariaLabel === "Query") return pick(queries, which);
    if (kind < 0.25) return pick(oddTexts, which);
    if (kind < 0.65 && field.closest(".formula")) return pick(formulas, which);
    const number = pick([...field.value.matchAll(/\d+\.?\d*/g)], which);
    if (!number) return pick(["1", "2, 3", "0.5", "1, 2, 3, 4", "x", "a"], which);
    const factor = pick([0, -1, 0.5, 0.5, 2, 2, 3, 10, 0.1, 1e-9, 1e9, 1e300], how);
    const { value } = field;
    const changed = Number(((Number(number[0]) || 1) * factor).toPrecision(4));
    const typed = Number.isFinite(changed) ? changed : "1e999";
    return value.slice(0, number.index) + typed + value.slice(number.index + number[0].length);
  }

  function type(field, dice) {
    field.focus();
    const text = textFor(field, dice);
    field.value = text;
    fire(field, "input");
    const ctrlKey = field.ariaLabel === "Query";
    const enter = { key: "Enter", ctrlKey, bubbles: true, cancelable: true };
    field.dispatchEvent(new KeyboardEvent("keydown", enter));
    fire(field, "change");
    if (dice[3] < 0.7) field.blur();
    return JSON.stringify(text.slice(0, 80));
  }

  function slide(slider, [kind, share]) {
    const [min, max] = [Number(slider.min), Number(slider.max)];
    slider.value = min + (max - min) * (kind < 0.25 ? Math.round(share) : share);
    fire(slider, "input");
    return `at ${slider.value} of ${slider.max}`;
  }

  function choose(menu, [die]) {
    menu.selectedIndex = Math.floor(die * menu.length);
    fire(menu, "change");
    return menu.value;
  }

  function transferOf({ name, bytes }) {
    const transfer = new DataTransfer();
    transfer.items.add(new File([new Uint8Array(bytes)], name));
    return transfer;
  }

  const frame = () => new Promise(requestAnimationFrame);

  globalThis.hands = {
    /** Does to one such element whatever its kind is for. */
    work([die, ...dice], selector) {
      const target = pick(within(selector), die);
      if (!target) return undefined;
      const name = nameOf(target);
      if (target.matches("[type=range]")) return `${name} ${slide(target, dice)}`;
      if (target.matches("select")) return `${name} ${choose(target, dice)}`;
      if (target.matches("textarea, input:not([type=checkbox], [type=radio])")) {
        return `${name} ${type(target, dice)}`;
      }
      target.click();
      return name;
    },

    async workSeveral(_, turns) {
      const done = [];
      for (const { dice, target, waitMs } of turns) {
        done.push(this.work(dice, target));
        if (done.at(-1) && waitMs !== undefined) await this.wait(waitMs);
      }
      return done;
    },

    /** Brings one into view, for the real mouse and keys. */
    aim([die], selector) {
      const target = pick(within(selector), die);
      if (!target) return undefined;
      for (const popover of within(".popover")) popover.remove();
      target.scrollIntoView({ block: "center", behavior: "instant" });
      target.focus({ preventScroll: true });
      const { x, y, width, height } = target.getBoundingClientRect();
      const top = Math.max(y, 0);
      const box = { x, y: top, width, height: Math.min(y + height, innerHeight) - top };
      return { name: nameOf(target), ...box };
    },

    saveFigures() {
      const openers = within("[data-twin=export]");
      for (const opener of openers) {
        opener.click();
        [...document.querySelectorAll(":popover-open button")]
          .find(({ textContent }) => textContent === "SVG")
          .click();
      }
      return openers.map(nameOf).join() || undefined;
    },

    drop(_, file) {
      const init = { dataTransfer: transferOf(file), bubbles: true, cancelable: true };
      document.body.dispatchEvent(new DragEvent("drop", init));
      return file.name;
    },

    follow(_, link) {
      const anchor = Object.assign(document.createElement("a"), { href: link });
      document.body.append(anchor);
      anchor.click();
      anchor.remove();
      return link;
    },

    travel([die]) {
      const forward = navigation.canGoForward && die < 0.6;
      if (!forward && !navigation.canGoBack) return undefined;
      history.go(forward ? 1 : -1);
      return forward ? "forward" : "back";
    },

    /** Waits for a frame, and then for the page to catch up, but no longer than it is told. */
    async wait(mostMs) {
      const end = performance.now() + mostMs;
      const busy = () => document.querySelector(".lab:not([data-waiting=false]), main.waiting");
      await frame();
      while (busy() && performance.now() < end) await new Promise((go) => setTimeout(go, 20));
      return !busy();
    },
  };
}
