import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { marked } from "marked";
import { readLink } from "../../web/page/link.ts";
import { engine } from "../support/engine.ts";

// The manual's links lead somewhere, and its commands and programs run as they are written.

const root = join(import.meta.dirname, "../..");
const pages = ["README.md", ...readdirSync(join(root, "docs")).map((name) => `docs/${name}`)]
  .filter((name) => name.endsWith(".md"))
  .map((name) => join(root, name));
const needsEveryLab = { skip: Boolean(process.env.LABS) && "it needs every lab" };

function tokensIn(page, type) {
  const found = [];
  marked.walkTokens(marked.lexer(readFileSync(page, "utf8")), (token) => {
    if (token.type === type) found.push(token);
  });
  return found;
}

const snippets = (language) =>
  pages.flatMap((page) => tokensIn(page, "code").filter(({ lang }) => lang === language));

const anchorOf = ({ text }) =>
  text
    .toLowerCase()
    .replace(/[^\p{L}\d -]/gu, "")
    .replaceAll(" ", "-");

const folder = mkdtempSync(join(tmpdir(), "converge-lab-"));
after(() => rmSync(folder, { recursive: true }));

// Made-up files with the names and columns that the examples speak of.
const rows = (line) => Array.from({ length: 12 }, (_, at) => line(at + 1)).join("\n");
const table = `run,x,y\n${rows((n) => [n % 3, Math.sqrt(n), Math.sin(n)])}`;
const files = {
  FILE: table,
  "measurements.csv": table,
  "runs.csv": table,
  "gains.csv": "run,gain\n0,1.5\n1,2.5\n2,2",
  "menu.csv": "dish,price\nsoup,450\npie,700",
  "orders.json": '[{"dish": "soup", "quantity": 2}, {"dish": "pie", "quantity": 1}]',
  "pantheon.txt": `zcmb mb dmb\n${rows((n) => `${n / 100} ${14 + 5 * Math.log10(n)} 0.1`)}`,
};
for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);

test("links lead to a file, and to a heading in it", () => {
  for (const page of pages) {
    for (const { href } of [...tokensIn(page, "link"), ...tokensIn(page, "image")]) {
      if (/^https?:|\/dist\//.test(href)) continue;
      const [path, anchor] = href.split("#");
      const target = path ? join(dirname(page), path) : page;
      assert.ok(existsSync(target), `${page}: ${href}`);
      if (anchor) assert.ok(tokensIn(target, "heading").map(anchorOf).includes(anchor), href);
    }
  }
});

test("links to labs open as written", needsEveryLab, () => {
  const text = pages.map((page) => readFileSync(page, "utf8")).join("\n");
  const links = [...text.matchAll(/#([a-z-]+)\?[^\s`"]*?(?=\)[ ,;|`\n]|[\s`"])/g)];
  assert.ok(links.length > 100);
  for (const [hash, id] of links.filter(([, id]) => id !== "lesson")) {
    const { preset, params, messages } = readLink(engine.lab(id), hash);
    assert.deepEqual(messages, [], hash);
    engine.changedValues(id, engine.presetValues(id, preset), params);
  }
});

test("the commands of the command line print JSON", needsEveryLab, () => {
  const cli = `"${process.execPath}" "${join(root, "dist/cli.js")}"`;
  const commands = snippets("sh")
    .flatMap(({ text }) => text.replaceAll("\\\n", "").split("\n"))
    .filter((line) => line.startsWith("./lab cli "));
  assert.ok(commands.length > 5);
  for (const command of commands) {
    const printed = execFileSync("bash", ["-c", command.replace("./lab cli", cli)], {
      cwd: folder,
      maxBuffer: 1e8,
    });
    assert.equal(typeof JSON.parse(printed), "object", command);
  }
});

test("the programs that use the API run", needsEveryLab, () => {
  const api = JSON.stringify(pathToFileURL(join(root, "dist/converge-lab.js")));
  const programs = snippets("js").filter(({ text }) => text.includes('from "converge-lab"'));
  const printed = programs.map(({ text }) => {
    writeFileSync(join(folder, "program.mjs"), text.replace('"converge-lab"', api));
    return execFileSync(process.execPath, ["program.mjs"], { cwd: folder, encoding: "utf8" });
  });
  assert.match(printed.join(""), /0\.6491\d*,\s+0\.3508/);
});
