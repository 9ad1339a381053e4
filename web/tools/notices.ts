import { existsSync, globSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { build, type Metafile } from "esbuild";
import { bundledData } from "../data/bundled.ts";
import { root } from "./paths.ts";

// The notices are put together from the installed packages, so the repository holds none of them.

interface Notice {
  title: string;
  remarks: string[];
  texts: string[];
}

const read = (...path: string[]) => readFileSync(join(...path), "utf8").trim();
const readAll = (folder: string, pattern: string) =>
  globSync(pattern, { cwd: folder })
    .sort()
    .map((file) => read(folder, file));

/** A path that the build was configured with, or empty. */
function setting(name: string): string {
  return new RegExp(`^${name}:\\w+=(.*)$`, "m").exec(read(root, "build/CMakeCache.txt"))?.[1] ?? "";
}

function npmPackage(folder: string, ...remarks: string[]): Notice {
  const { name, version, license } = JSON.parse(read(root, folder, "package.json"));
  const texts = readAll(join(root, folder), "{LICEN[CS]E,[Ll]icen[cs]e,COPYING,NOTICE}*");
  if (!license && texts.length === 0) throw new Error(`${name} is shipped, and names no licence.`);
  return { title: `${name} ${version}${license ? ` (${license})` : ""}`, remarks, texts };
}

/** The packages of which some code or file is in an output. */
function npmFolders(metafiles: Metafile[]): string[] {
  const folders = metafiles
    .flatMap(({ outputs }) => Object.values(outputs))
    .flatMap(({ inputs }) => Object.entries(inputs))
    .filter(([, { bytesInOutput }]) => bytesInOutput > 0)
    .flatMap(([path]) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []);
  return [...new Set(folders)].sort();
}

/** Conda keeps a licence's text in its cache. Once that is emptied, the licence is still named. */
function condaPackage(prefix: string, name: string, title: string, ...remarks: string[]): Notice {
  const [record] = readAll(join(prefix, "conda-meta"), `${name}-[0-9]*.json`);
  if (!record) throw new Error(`${name} is not installed in ${prefix}. Build through ./lab.`);
  const { version, license, extracted_package_dir: unpacked = "" } = JSON.parse(record);
  const folder = join(unpacked, "info/licenses");
  const texts = existsSync(folder) ? readAll(folder, "{LICENSE,COPYING}*") : [];
  const address = texts.length > 0 ? [] : `Licence: https://spdx.org/licenses/${license}.html`;
  return { title: `${title} ${version} (${license})`, remarks: remarks.concat(address), texts };
}

function fromFiles(title: string, folder: string, pattern: string, passage = /.*/s): Notice {
  const texts = readAll(folder, pattern).flatMap((text) => passage.exec(text)?.[0].trim() ?? []);
  if (texts.length === 0) throw new Error(`The licence of ${title} is not in ${folder}.`);
  return { title, remarks: [], texts };
}

function compiledIn(): Notice[] {
  const emscripten = join(setting("CMAKE_TOOLCHAIN_FILE"), "../../../..");
  const system = join(emscripten, "system/lib");
  const imgui = setting("FETCHCONTENT_SOURCE_DIR_IMGUI") || join(root, "build/_deps/imgui-src");
  return [
    condaPackage(
      join(setting("EIGEN_INCLUDE_DIR"), "../.."),
      "eigen",
      "Eigen",
      "Used unchanged. Its source is at https://gitlab.com/libeigen/eigen.",
    ),
    condaPackage(join(setting("BOOST_INCLUDE_DIR"), ".."), "libboost-headers", "Boost"),
    fromFiles("Dear ImGui", imgui, "LICENSE.txt"),
    fromFiles(
      "stb, in Dear ImGui",
      imgui,
      "imstb_truetype.h",
      /This software is available under.*(?=\*\/)/s,
    ),
    fromFiles(
      "ProggyClean, in Dear ImGui",
      imgui,
      "imgui_draw.cpp",
      /\/\/ ProggyClean\.ttf\s(.*\n){2}/,
    ),
    fromFiles("Emscripten's runtime", emscripten, "LICENSE"),
    fromFiles("musl", system, "libc/musl/COPYRIGHT"),
    ...["libcxx", "libcxxabi", "libunwind", "compiler-rt"].map((name) =>
      fromFiles(`LLVM's ${name.replace("cxx", "c++")}`, system, `${name}/LICENSE.TXT`),
    ),
  ];
}

/** What the shipped packages have copied from others, which their own licence files leave out. */
function vendored(): Notice[] {
  const jpeg = join(root, "node_modules/jpeg-js/lib");
  const sqlite = join(root, "node_modules/@sqlite.org/sqlite-wasm/dist");
  return [
    fromFiles(
      "SQLite (public domain)",
      sqlite,
      "node.mjs",
      /\*\* LICENSE for the sqlite3.*?(?=\*\/)/s,
    ),
    npmPackage("node_modules/saxen", "A copy of it is part of read-excel-file."),
    fromFiles("The decoder in jpeg-js", jpeg, "decoder.js", /Copyright[^*]*/),
  ];
}

function fonts(): Notice[] {
  return [
    npmPackage(
      "node_modules/source-sans",
      "The font “Converge Sans” is a subset of Source Sans 3.",
    ),
    {
      title: "KaTeX's fonts (OFL-1.1)",
      remarks: [
        "Copyright (c) 2009-2010 Design Science, Inc., and (c) 2014-2018 Khan Academy.",
        "The text of the SIL Open Font License is given above.",
      ],
      texts: [],
    },
  ];
}

function data(): Notice[] {
  const prefix = process.env.CONVERGE_LAB_DATASETS ?? "";
  const pins = read(root, ".toolchain/datasets.txt").match(/^[\w-]+(?==)/gm) ?? [];
  const credits = Object.values(bundledData).map(({ title, credit }) => `${title}: ${credit}`);
  const onlyData = "Only data files are taken from this package.";
  return [
    { title: "Built-in data", remarks: credits, texts: [] },
    ...pins.map((name) => condaPackage(prefix, name, name, onlyData)),
    npmPackage("node_modules/vega-datasets", onlyData),
  ];
}

/** The scripts besides the page's. Some of them hold the notices, so cannot be built first. */
async function otherScripts(): Promise<Metafile> {
  const { metafile } = await build({
    absWorkingDir: root,
    entryPoints: ["web/cli/main.ts", "web/boot/*.ts", "web/embed/element.ts"],
    outdir: "build",
    bundle: true,
    format: "esm",
    external: ["node:*", "fs", "path"],
    write: false,
    metafile: true,
  });
  return metafile;
}

export async function thirdPartyNotices(page: Metafile): Promise<string> {
  const scripts = npmFolders([page, await otherScripts()]).map((folder) => npmPackage(folder));
  const rule = "=".repeat(80);
  const sections = [...compiledIn(), ...scripts, ...vendored(), ...fonts(), ...data()].map(
    ({ title, remarks, texts }) =>
      [`${rule}\n${title}\n${rule}`, remarks.join("\n"), ...texts].filter(Boolean).join("\n\n"),
  );
  const opening = "Converge Lab includes the following software, fonts and data by others.";
  return `${[opening, ...sections].join("\n\n\n")}\n`;
}
