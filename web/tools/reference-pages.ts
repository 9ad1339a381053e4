import type { LabInfo, Parameter } from "../engine/types.ts";
import { formatNumber } from "../format.ts";
import { courses, introduction, type Topic, type Unit } from "../page/course-map/courses.ts";

// The pages of docs/ that are generated.

const builtPage = "../dist/converge-lab.html";
const code = (text: string) => `\`${text}\``;
const escaped = (text: string) => text.replace(/[\\|*_<[\]]/g, "\\$&");
const sceneLink = (text: string, lab: string, preset: string) =>
  `[${text}](${builtPage}#${lab}?preset=${preset})`;

function table(heads: string[], rows: string[][]): string {
  const line = (cells: string[]) => `| ${cells.join(" | ")} |`;
  return [line(heads), `|${"---|".repeat(heads.length)}`, ...rows.map(line)].join("\n");
}

const page = (blocks: string[]) => `${blocks.join("\n\n")}\n`;

function topicCells({ sections, name, labs }: Topic): string[] {
  const scenes = labs.map(({ lab, presets }) => {
    const links = presets.map((preset) => sceneLink(preset, lab, preset));
    return `${code(lab)}: ${links.join(", ")}`;
  });
  return [sections, escaped(name), scenes.join("; ")];
}

function unitBlocks({ title, topics, remark }: Unit): string[] {
  const rows = table(["Section", "Topic", "Lab and presets"], topics.map(topicCells));
  return [`### ${title}`, rows, ...(remark ? [remark] : [])];
}

export function courseMapPage(): string {
  return page([
    "# Course map",
    introduction,
    "The site shows the same map at `index.html#course-map`. The links here open the build in " +
      "`dist/`; on a hosted copy, a scene is `index.html#LAB?preset=ID`. `./lab docs` writes this " +
      "page from `web/page/course-map/courses.ts`.",
    ...courses.flatMap(({ title, author, units }) => [
      `## ${title}, by ${author}`,
      ...units.flatMap(unitBlocks),
    ]),
  ]);
}

/** Every lab that takes data has these, so they are explained once. */
const dataKeys = ["computed", "filter", "exclude"];

function valuesOf({ type, min, max, options }: Parameter): string {
  if (options.length > 0) return options.map(({ id }) => code(id)).join(", ");
  if (min === null || max === null || type === "matrix") return type;
  const range = `${formatNumber(min, 6)} to ${formatNumber(max, 6)}`;
  return type === "real" ? range : `${type}, ${range}`;
}

function parameterCells(parameter: Parameter): string[] {
  const { key, label, symbol, unit, effect } = parameter;
  const name = [label, symbol, unit && `(${unit})`].filter(Boolean).join(" ");
  return [code(key), escaped(name), valuesOf(parameter), effect];
}

function labBlocks({ id, title, summary, presets, params }: LabInfo): string[] {
  const scenes = presets.map(
    (preset) => `${sceneLink(escaped(preset.title), id, preset.id)} (${code(preset.id)})`,
  );
  const own = params.filter(({ key }) => !dataKeys.includes(key));
  return [
    `## ${code(id)}: ${escaped(title)}`,
    escaped(summary),
    `Presets: ${scenes.join(", ")}.`,
    table(["Key", "Control", "Values", "Effect"], own.map(parameterCells)),
  ];
}

export function labsPage(labs: LabInfo[]): string {
  return page([
    "# The labs",
    `All ${labs.length} labs, in the gallery's order. A link is ` +
      "`index.html#LAB?preset=ID&KEY=VALUE`, and the same run in a shell is " +
      "`./lab cli run LAB --preset ID --set KEY=VALUE`. The first preset is the default. " +
      "`./lab cli list` also gives each parameter's default and help.",
    "A *live* change lets the run go on, a *restart* begins it again, and a *view* changes no " +
      `number. A lab with a \`dataset\` also takes ${dataKeys.map(code).join(", ")}: see ` +
      "[formulas](formulas.md) and [the data panel](data-panel.md#roles-and-excluded-rows).",
    "The links here open the build in `dist/`. `./lab docs` writes this page from the labs' " +
      "declarations.",
    ...labs.flatMap(labBlocks),
  ]);
}
