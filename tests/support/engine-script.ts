/** Like `addInitScript`, for every engine worker that the served page starts from now on. */
export function addEngineScript(page, script, argument) {
  return page.route("**/engine-worker.js", async (route) => {
    const response = await route.fetch();
    const body = `(${script})(${JSON.stringify(argument)});${await response.text()}`;
    await route.fulfill({ response, body });
  });
}
