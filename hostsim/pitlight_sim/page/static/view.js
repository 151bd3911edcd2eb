// The page that only shows games: at /review a record, and otherwise a watched board.

import { Arrows } from "./arrows.js";
import { Board } from "./board.js";
import { byId } from "./dom.js";
import { connect } from "./link.js";
import { Moves, moveWords } from "./moves.js";
import { showNotice } from "./notice.js";
import { Review } from "./review.js";

const reviewing = location.pathname === "/review";
const root = byId("board");
let board, arrows, moves, review;
let current = 0;

document.body.classList.toggle("reviewing", reviewing);

const send = connect(
  {
    kit(kit) {
      if (board) return;
      board = new Board(root, kit);
      arrows = new Arrows(root, kit);
      moves = new Moves(kit);
      if (reviewing) review = new Review(moves, send);
    },
    records: (records) => review.showRecords(records),
    overlay(overlay) {
      board.showOverlay(overlay);
      byId("title").textContent = overlay.name ? overlay.title : "";
      document.title = `${overlay.name ? overlay.title : "No game"} - Pitlight`;
    },
    pieces: (pieces) => board.showPieces(pieces.board),
    lights: (lights) => board.lights.show(lights),
    moves(part) {
      moves.use(part);
      moves.point(current);
    },
    marks: (marks) => review.showMarks(marks),
    view(view) {
      const row = moves.rows[(current = view.index) - 1];
      arrows.show(view.arrows, view.better);
      moves.point(view.index);
      byId("made").textContent = row ? `${row.number}. ${moveWords(row)}` : reviewing ? "Start" : "";
      byId("standing").textContent = view.standing;
      if (review) review.showView(view);
      else byId("verdict").textContent = view.condition ?? "";
    },
    connection({ trouble }) {
      document.body.classList.toggle("unplugged", Boolean(trouble));
      showNotice(trouble, true);
    },
    notice: ({ text }) => (review ? review.refuse(text) : showNotice(text)),
  },
  (connected) => {
    document.body.classList.toggle("offline", !connected);
    showNotice(connected ? "" : `Run pitlight ${reviewing ? "sim" : "watch"} again to go on.`, true);
  },
  reviewing ? "/review/link" : "/link",
);
