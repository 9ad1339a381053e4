/** The stage takes a frame to measure its text, and one more to lay the figures out around it. */
const framesToSettle = 3;

/** On a narrow screen a lesson is a sheet over the lower half. Scrolls the main figure clear of it. */
export async function scrollClearOfSheet(stage: Element): Promise<void> {
  const sheet = document.querySelector(".lesson[data-folded=false]");
  if (!sheet) return;
  for (let frame = 0; frame < framesToSettle; frame++) await new Promise(requestAnimationFrame);
  if (sheet.getBoundingClientRect().top === 0 || scrollY > 0) return;
  stage.querySelector("[data-twin=figure]")?.scrollIntoView({ block: "nearest" });
}
