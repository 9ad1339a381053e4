import { element } from "../../dom.ts";
import type { ListedLab } from "../../site.ts";
import { jumpButton } from "../jump-button.ts";
import { type Course, courses, introduction, type Topic, type Unit } from "./courses.ts";

/** A build may hold only some of the labs. Topics that are left with no scene are left out. */
function topicRow(topic: Topic, built: ListedLab[]): HTMLElement[] {
  const lines = topic.labs.flatMap(({ lab: id, presets }) => {
    const lab = built.find((known) => known.id === id);
    if (!lab) return [];
    const links = presets
      .flatMap((preset) => lab.presets.filter((known) => known.id === preset))
      .flatMap(({ id: preset, title, description }) => [
        " · ",
        element("a", { href: `#${id}?preset=${preset}`, title: description }, title),
      ]);
    return element("p", {}, element("span", {}, `${lab.title}: `), ...links.slice(1));
  });
  if (lines.length === 0) return [];
  const name = element("dt", {}, element("span", {}, topic.sections), ` ${topic.name}`);
  return [name, element("dd", {}, ...lines)];
}

function unitBlock({ title, topics, remark }: Unit, built: ListedLab[]): HTMLElement[] {
  const rows = topics.flatMap((topic) => topicRow(topic, built));
  if (rows.length === 0) return [];
  const block = [element("h3", {}, title), element("dl", {}, ...rows)];
  return remark ? [...block, element("p", {}, remark)] : block;
}

function courseSection({ title, author, units }: Course, built: ListedLab[]): HTMLElement {
  return element(
    "section",
    {},
    element("h2", {}, `${title}, by ${author}`),
    ...units.flatMap((unit) => unitBlock(unit, built)),
  );
}

export function courseMap(built: ListedLab[]): HTMLElement {
  const parts = courses.map((course) => ({ course, section: courseSection(course, built) }));
  return element(
    "main",
    { class: "gallery course-map" },
    element("h1", {}, "Course map"),
    element("p", { class: "lead" }, introduction),
    element(
      "nav",
      { "aria-label": "Courses" },
      ...parts.map(({ course, section }) => jumpButton(course.title, section)),
      element("a", { class: "button", href: "#" }, "All labs"),
    ),
    ...parts.map(({ section }) => section),
  );
}
