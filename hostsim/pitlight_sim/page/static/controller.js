// The controller's buttons and knob, by pointer, wheel and keys.

import { byId } from "./dom.js";
import { onShortcut } from "./shortcuts.js";

const BUTTON_KEYS = { g: "go", b: "back", h: "hint", m: "knob" };
const TURN_KEYS = { ",": -1, ".": 1 };
const CLICK_DEGREES = 18;
const WHEEL_PIXELS_PER_CLICK = 50;

export function wireController(send) {
  const down = new Set();
  let clicks = 0;

  function hold(name, isDown) {
    if (down.has(name) === isDown) return;
    down[isDown ? "add" : "delete"](name);
    byId(name).classList.toggle("down", isDown);
    send("button", { name, down: isDown });
  }

  function turn(by) {
    clicks += by;
    byId("knob").firstElementChild.style.rotate = `${clicks * CLICK_DEGREES}deg`;
    send("turn", { clicks: by });
  }

  for (const button of document.querySelectorAll("[data-button]")) {
    const name = button.dataset.button;
    button.onpointerdown = (event) => {
      button.setPointerCapture(event.pointerId);
      hold(name, true);
    };
    button.onlostpointercapture = () => hold(name, false);
    // A keyboard or a screen reader clicks with no pointer.
    button.onclick = ({ detail, pointerType }) => {
      if (!detail && !pointerType) for (const isDown of [true, false]) hold(name, isDown);
    };
  }
  byId("left").onclick = () => turn(-1);
  byId("right").onclick = () => turn(1);

  let wheeled = 0;
  for (const id of ["dial", "display"]) {
    byId(id).onwheel = (event) => {
      event.preventDefault();
      wheeled += event.deltaY;
      if (Math.abs(wheeled) < WHEEL_PIXELS_PER_CLICK) return;
      turn(Math.sign(wheeled));
      wheeled = 0;
    };
  }

  onShortcut((key) => {
    if (key in BUTTON_KEYS) hold(BUTTON_KEYS[key], true);
    if (key in TURN_KEYS) turn(TURN_KEYS[key]);
    return key in BUTTON_KEYS || key in TURN_KEYS;
  });
  addEventListener("keyup", ({ key }) => hold(BUTTON_KEYS[key.toLowerCase()], false));
  addEventListener("blur", () => down.forEach((name) => hold(name, false)));
}
