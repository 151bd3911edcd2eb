// The controls around the board: overlay picker, power, seats, set-up and notices.

import { byId, element, pieceElement } from "./dom.js";

const NOTICE_MS = 3500;
const PLAYERS = [["person", "Person"], ...[..."12345"].map((level) => [level, `Computer ${level}`])];
let noticeTimer;

/** Shows a line over the board; with `lasting`, until the next one. */
export function showNotice(text, lasting = false) {
  Object.assign(byId("notice"), { textContent: text, hidden: !text });
  clearTimeout(noticeTimer);
  if (!lasting) noticeTimer = setTimeout(() => (byId("notice").hidden = true), NOTICE_MS);
}

export class Panel {
  constructor(kit, send) {
    Object.assign(this, { kit, send });
    const games = kit.games.map(({ name, title }) => new Option(title, name));
    byId("overlay").replaceChildren(...games, new Option("No overlay", "none"));
    byId("overlay").onchange = ({ target }) => send("overlay", { name: target.value });
    byId("power").onclick = () => send("power", { on: byId("power").ariaChecked !== "true" });
    byId("touch-play").onchange = ({ target }) => send("touch-play", { on: target.checked });
    for (const id of ["match", "new-game"]) {
      byId(id).onclick = () => send(id, { players: Number(byId("players").value) });
    }
  }

  showOverlay({ name, title, playerCounts, sows }) {
    document.title = `${title} - Pitlight`;
    byId("overlay").value = name ?? "none";
    byId("players").replaceChildren(...playerCounts.map((n) => new Option(`${n} players`, n)));
    byId("players").hidden = playerCounts.length < 2;
    byId("scoop").checked = sows;
    byId("seats").replaceChildren();
  }

  showControls({ powered, touchPlay, seats }) {
    byId("power").ariaChecked = String(powered);
    byId("new-game").disabled = byId("match").disabled = !powered || byId("overlay").value === "none";
    if (seats.length && seats.length !== byId("seats").children.length) byId("players").value = seats.length;
    Object.assign(byId("touch-play"), { checked: touchPlay, disabled: !powered });
    byId("held").dataset.advice = touchPlay ? "Tap the lights to move" : "Tap or drag a piece";
    const focused = document.activeElement.id;
    byId("seats").replaceChildren(...seats.map((seat) => this.seatPicker(seat)));
    if (focused.startsWith("seat-")) byId(focused)?.focus();
  }

  seatPicker({ seat, name, colour, player }) {
    const options = PLAYERS.map(([value, label]) => new Option(label, value, false, value === player));
    const onchange = ({ target }) => this.send("seat", { seat, player: target.value });
    const swatch = colour in this.kit.colours ? pieceElement(this.kit, colour, "i") : "";
    const picker = element("select", { id: `seat-${seat}`, onchange }, ...options);
    return element("label", {}, element("span", {}, swatch, name), picker);
  }
}
