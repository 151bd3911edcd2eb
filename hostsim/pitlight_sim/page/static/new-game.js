// New game, the number of players, and the question that comes before anything is given up.

import { byId } from "./dom.js";

// The second half of a double click must not answer the question that the first half raised.
const DEAF_MS = 500;

export class NewGame {
  asked = false; // Other open pages hear the question too, but only this one shows it.
  seated = 0;

  constructor(send) {
    const begin = (sure) => {
      this.asked = !sure;
      send("new-game", { players: this.players, sure });
    };
    byId("new-game").onclick = byId("players").onchange = () => begin(false);
    byId("question").onclose = ({ target }) => {
      if (target.returnValue === "yes") begin(true);
      else this.showSeated(this.seated);
    };
  }

  get players() {
    return Number(byId("players").value);
  }

  showCounts(counts) {
    byId("players").replaceChildren(...counts.map((count) => new Option(`${count} players`, count)));
    byId("players").hidden = counts.length < 2;
    byId("question").close("");
  }

  showSeated(count) {
    this.seated = count;
    if (count && !byId("question").open) byId("players").value = count;
  }

  ask({ text, players }) {
    const dialog = byId("question");
    if (!this.asked || dialog.open) return;
    this.asked = false;
    byId("players").value = players;
    byId("question-text").textContent = text;
    dialog.returnValue = "";
    dialog.classList.add("deaf");
    dialog.showModal();
    setTimeout(() => dialog.classList.remove("deaf"), DEAF_MS);
  }
}
