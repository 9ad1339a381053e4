// The hosted page's first script. In a sandbox or on file:// there is no origin, and so no fetch
// and no module script; the whole site then comes as one classic script.

const here = (document.currentScript as HTMLScriptElement).src;
const hasOrigin = origin !== "null" && location.protocol !== "file:";
const script = document.createElement("script");
if (hasOrigin) script.type = "module";
script.src = new URL(hasOrigin ? "main.js" : "bundle.js", here).href;
document.head.append(script);
