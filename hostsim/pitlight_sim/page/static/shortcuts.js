// Keys that work wherever the focus is, except while a dialog is open.

/**
 * `act(key, event)` gets each key in lower case, and returns true if it has used it.
 * A focused list then never sees that key, so B means Back and does not pick a game that begins with B.
 */
export function onShortcut(act) {
  addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]")) return;
    if (act(event.key.toLowerCase(), event)) event.preventDefault();
  });
}
