// One line of news at the top of the window.

import { byId } from "./dom.js";

const NOTICE_MS = 3500;
let timer;

/** A `lasting` notice stays until the next one. */
export function showNotice(text, lasting = false) {
  Object.assign(byId("notice"), { textContent: text, hidden: !text });
  clearTimeout(timer);
  if (!lasting) timer = setTimeout(() => (byId("notice").hidden = true), NOTICE_MS);
}
