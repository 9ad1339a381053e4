import assert from "node:assert/strict";
import { after, test } from "node:test";
import { download } from "../../../web/page/data/download.ts";
import { listen } from "../../support/browser.ts";

const limit = 1000;
const { origin, close } = await listen(({ url }, response) => {
  // Neither of the first two ever ends, so only a check on the way can refuse them.
  if (url === "/declared") response.writeHead(200, { "Content-Length": 5e9 }).write("1");
  else if (url === "/endless") response.write("1\n".repeat(limit));
  else if (url === "/private") response.writeHead(403).end();
  else if (url !== "/broken") response.end(url);
  else response.writeHead(200, { "Content-Length": 99 }).write("1", () => response.destroy());
});
after(close);

const get = (address) => download(address, `${origin}/labs/index.html#pca`, () => {}, limit);

test("a relative address is taken from the page, and gives the file its name", async () => {
  const file = await get("../runs/a+b%20%C3%A9 5%.csv?v=2");
  assert.equal(file.name, "a+b é 5%.csv");
  assert.match(await file.text(), /^\/runs\/a\+b/);
});

test("a file past the limit is refused while it streams", async () => {
  await assert.rejects(get("/declared"), /too large: 5,000 MB/);
  await assert.rejects(get("/endless"), /too large/);
});

test("a failure names its cause", async () => {
  await assert.rejects(get("/private"), /wants a login/);
  await assert.rejects(get("/broken"), /broke off/);
  await assert.rejects(get("data:text/csv,1"), /http or https/);
  await assert.rejects(get(origin.replace("//", "//name:word@")), /user name or password/);
});
