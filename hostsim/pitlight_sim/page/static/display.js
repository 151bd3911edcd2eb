// The controller's 128 x 64 display, and its words for screen readers.

import { element } from "./dom.js";
import { bytesOf } from "./link.js";

const [WIDTH, HEIGHT] = [128, 64];
const DOT = 6; // canvas pixels for each of the display's, so that any size stays even
const INK = Uint8Array.of(0xc8, 0xeb, 0xff, 0xff);

const dots = element("canvas", { width: WIDTH, height: HEIGHT });

export function showScreen(canvas, spoken, { pixels, text }) {
  const image = new ImageData(WIDTH, HEIGHT);
  bytesOf(pixels).forEach((column, index) => {
    const [x, top] = [index % WIDTH, Math.floor(index / WIDTH) * 8];
    for (let bit = 0; column >> bit; bit++) {
      if ((column >> bit) & 1) image.data.set(INK, 4 * ((top + bit) * WIDTH + x));
    }
  });
  dots.getContext("2d").putImageData(image, 0, 0);
  Object.assign(canvas, { width: WIDTH * DOT, height: HEIGHT * DOT });
  const context = Object.assign(canvas.getContext("2d"), { imageSmoothingEnabled: false });
  context.drawImage(dots, 0, 0, canvas.width, canvas.height);
  spoken.textContent = text;
}
