import { button, element, whenChanged } from "../../../dom.ts";
import type { Values } from "../../../engine/types.ts";
import { formatList } from "../../../import/wording.ts";
import { roleValue } from "../choices.ts";
import type { RoleUse } from "../lab-data.ts";
import { roleNames } from "./roles.ts";

/** Which columns the open lab uses for what, and whose choice that was. */
export class RoleList {
  readonly element = element("ul", { class: "role-list", "aria-label": "Roles", tabindex: "-1" });
  readonly #change: (changes: Values) => void;

  readonly show = whenChanged((uses: RoleUse[]) =>
    this.element.replaceChildren(...uses.map((use) => this.#item(use))),
  );

  constructor(change: (changes: Values) => void) {
    this.#change = change;
  }

  #item({ parameter, names, automatic }: RoleUse): HTMLElement {
    const role = parameter.role === "features" ? "features" : roleNames[parameter.role];
    const release = button(
      "Let the lab pick",
      () => {
        this.element.focus();
        this.#change({ [parameter.key]: roleValue(parameter, []) });
      },
      "link",
    );
    const listed = names.slice(0, 5).map((name) => `\u2068${name}\u2069`);
    return element(
      "li",
      { "data-role": parameter.role, title: parameter.help },
      element("strong", {}, `${role}: `),
      `${formatList(listed, names.length) || "none"} `,
      automatic ? names.length > 0 && element("small", {}, "picked by the lab") : release,
    );
  }
}
