import assert from "node:assert/strict";
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { assertClose } from "../support/lab.ts";

// The tarball, as it is installed in an empty folder. PACKAGE_NODE names another Node to run it on.

const root = join(import.meta.dirname, "../..");
const folder = mkdtempSync(join(tmpdir(), "converge-lab-"));
const node = process.env.PACKAGE_NODE ?? process.execPath;
const command = join(folder, "node_modules/.bin/converge-lab");
const run = (program, ...args) => execFileSync(program, args, { cwd: folder, encoding: "utf8" });
const write = (name, text) => writeFileSync(join(folder, name), text);

// Four points on the axes, whose variances are 8/3 and 2/3.
const cross = "x,y\n2,0\n-2,0\n0,1\n0,-1\n";

before(() => {
  // The site is built already.
  const tarball = run("npm", "pack", root, "--ignore-scripts", "--silent").trim();
  write("package.json", '{"type": "module"}');
  write("cross.csv", cross);
  run("npm", "install", `./${tarball}`, "--offline", "--no-audit", "--no-fund", "--silent");
});
after(() => rmSync(folder, { recursive: true }));

test("the installed command runs PCA, on built-in data and on a file", () => {
  const iris = JSON.parse(run(command, "run", "pca", "--preset", "iris"));
  assertClose(iris.metrics.first_variance, 4.228241706, 1e-8);
  const own = JSON.parse(run(node, command, "run", "pca", "--data", "cross.csv"));
  assertClose(own.metrics.first_variance, 8 / 3, 1e-12);
});

test("a TypeScript program compiles against the installed types, and runs PCA", () => {
  write(
    "program.ts",
    `import { openLab, readDataset, type RunResult } from "converge-lab";
    import type {} from "converge-lab/element";

    const lab = await openLab();
    const bytes = new TextEncoder().encode(${JSON.stringify(cross)});
    const data = await readDataset({ name: "cross.csv", bytes });
    const result: RunResult = await lab.run("pca", { data, params: { components: 1 } });
    console.log(result.metrics.explained);

    export const play = () => document.querySelector("converge-lab")?.play();
    // @ts-expect-error: a seed is a number
    export const refused = () => lab.run("pca", { seed: "one" });`,
  );
  const options = "--strict --module nodenext --target es2023".split(" ");
  const compiled = spawnSync(join(root, "node_modules/.bin/tsc"), [...options, "program.ts"], {
    cwd: folder,
    encoding: "utf8",
  });
  assert.deepEqual([compiled.stdout, compiled.status], ["", 0]);
  assertClose(Number(run(node, "program.js")), 0.8, 1e-12);
});

test("the installed command serves the site, and says when it cannot", async (context) => {
  const server = spawn(node, [command, "serve", "--port", "0"], { cwd: folder });
  context.after(() => server.kill());
  const [printed] = await Promise.race([once(server.stdout, "data"), once(server, "exit")]);
  const { url } = JSON.parse(printed);
  const get = (path) => fetch(new URL(path, url));

  const page = await (await get("")).text();
  const [release] = /site-\w+\//.exec(page);
  assert.match(page, /<title>Converge Lab/);
  assert.equal((await get(`${release}ui.wasm`)).headers.get("content-type"), "application/wasm");
  for (const path of ["element.js", "converge-lab.html", `${release}lessons/pca.md`]) {
    assert.equal((await get(path)).status, 200, path);
  }
  assert.equal((await get("..%2F..%2F..%2Fcross.csv")).status, 404);

  for (const [port, message] of [
    [new URL(url).port, /another program is using it/],
    ["70000", /from 0 to 65535/],
  ]) {
    const refused = spawnSync(node, [command, "serve", "--port", port], { encoding: "utf8" });
    assert.equal(refused.status, 2);
    assert.match(refused.stderr, message);
  }
});

test("the package has the notices of what it ships, and of nothing else", () => {
  const path = join(folder, "node_modules/converge-lab/dist/third-party-notices.txt");
  const notices = readFileSync(path, "utf8");
  const shipped = [
    "Eigen",
    "Boost",
    "Dear ImGui",
    "Emscripten",
    "musl",
    "katex",
    "dompurify",
    "sirv",
    "SQLite",
    "source-sans",
    "Iris:",
  ];
  for (const name of shipped) assert.ok(notices.includes(`\n${name}`), name);
  assert.match(notices, /SIL OPEN FONT LICENSE/);
  assert.doesNotMatch(notices, /playwright|puppeteer|\n(esbuild|typescript) /i);
});
