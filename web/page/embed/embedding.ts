import { readOptions } from "../../embed/options.ts";

/** Set where the page is an embed. It then uses no storage and adds nothing to the history. */
export const embedding = readOptions(location.search);

/** Whether the page lies inside another, as an embed or whole. */
export const framed = parent !== window;
