import { element } from "../dom.ts";
import { loadAsset } from "../site.ts";

/** Shown in place, since the single file has no address to link to. */
export function thirdPartyNotices(): HTMLElement {
  const title = "Third-party notices";
  const text = element("pre", { tabindex: "0", role: "region", "aria-label": title });
  const details = element("details", { class: "third-party" }, element("summary", {}, title), text);
  details.addEventListener("toggle", async () => {
    if (!details.open) return;
    text.textContent = await loadAsset("third-party-notices.txt").then(
      (bytes) => new TextDecoder().decode(bytes),
      (error: Error) => error.message,
    );
  });
  return details;
}
