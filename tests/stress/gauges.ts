import { execFileSync } from "node:child_process";

// What a page holds, as read from outside it.

/** Runs in the page and in the worker, each of which keeps its module's memory to itself. */
export function watchWebAssembly() {
  const { instantiate } = WebAssembly;
  let memories = [];
  WebAssembly.instantiate = async (...args) => {
    const instance = await instantiate(...args);
    const found = Object.values(instance.exports).filter((it) => it instanceof WebAssembly.Memory);
    memories = [...memories.filter((it) => it.deref()), ...found.map((it) => new WeakRef(it))];
    return instance;
  };
  globalThis.wasmBytes = () =>
    memories.reduce((sum, memory) => sum + (memory.deref()?.buffer.byteLength ?? 0), 0);
}

function watchWebGl() {
  const gl = WebGL2RenderingContext.prototype;
  globalThis.glObjects = new Set();
  for (const kind of ["Buffer", "Texture", "VertexArray", "Program", "Shader", "Framebuffer"]) {
    const [create, remove] = [gl[`create${kind}`], gl[`delete${kind}`]];
    gl[`create${kind}`] = function (...args) {
      const made = create.apply(this, args);
      glObjects.add(made);
      return made;
    };
    gl[`delete${kind}`] = function (made) {
      glObjects.delete(made);
      remove.call(this, made);
    };
  }
}

async function residentBytes(session) {
  const { processInfo } = await session.send("SystemInfo.getProcessInfo");
  const ids = processInfo.map(({ id }) => id).join();
  const sizes = String(execFileSync("ps", ["-o", "rss=", "-p", ids])).match(/\d+/g);
  return 1024 * sizes.reduce((sum, size) => sum + Number(size), 0);
}

/** Call before the page is opened; its worker must run `watchWebAssembly`. Gives the gauges' reader. */
export async function fitGauges(page) {
  await page.evaluateOnNewDocument(watchWebAssembly);
  await page.evaluateOnNewDocument(watchWebGl);
  const inPage = await page.createCDPSession();
  const inBrowser = await page.browser().target().createCDPSession();

  return async () => {
    // The second collection takes what the finalisers of the first let go.
    for (let pass = 0; pass < 2; pass++) await inPage.send("HeapProfiler.collectGarbage");
    const { usedSize, backingStorageSize = 0 } = await inPage.send("Runtime.getHeapUsage");
    const { nodes, jsEventListeners } = await inPage.send("Memory.getDOMCounters");
    const engine = page.workers().findLast((worker) => worker.url().includes("engine-worker"));
    return {
      "heap, MB": (usedSize + backingStorageSize) / 1e6,
      "DOM nodes": nodes,
      listeners: jsEventListeners,
      "UI memory, MB": (await page.evaluate(() => wasmBytes())) / 1e6,
      "engine memory, MB": (await engine.evaluate(() => wasmBytes())) / 1e6,
      workers: page.workers().length,
      "WebGL objects": await page.evaluate(() => glObjects.size),
      "resident, MB": (await residentBytes(inBrowser)) / 1e6,
    };
  };
}
