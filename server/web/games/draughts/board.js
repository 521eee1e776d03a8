// The squares, as a grid of buttons that answers taps, drags and the keyboard.

import { h } from "../../core/dom.js";
import { t } from "../../core/words.js";
import { pieces } from "./pieces.js";

const DRAG_THRESHOLD = 0.25;

const upTo = (count) => [...Array(count).keys()];

/**
 * Makes a board once, to be drawn many times. It knows nothing of moves: `hand` says which squares
 * are `chosen`, `movable`, `targets`, `suspects` and `taken`, and is told of each `pick(square)`.
 */
export function createBoard() {
  let focused = null;
  let drag = null;

  return function view(position, board, hand) {
    const held = hand.chosen.at(-1);
    const tabStop = focused ?? [...hand.movable][0] ?? board.cells.at(-1).name;

    function onpointerdown(event) {
      const start = pointOf(event, board);
      const square = board.under(start);
      if (event.button === 0 && (square === held || hand.movable.has(square))) {
        drag = { square, start, point: null };
      }
    }

    function onpointermove(event) {
      if (!drag) return;
      const point = pointOf(event, board);
      if (!drag.point) {
        if (Math.hypot(point.x - drag.start.x, point.y - drag.start.y) < DRAG_THRESHOLD) return;
        event.currentTarget.setPointerCapture(event.pointerId);
        if (drag.square !== held) hand.pick(drag.square);
      }
      drag.point = point;
    }

    function onpointerup(event) {
      const square = drag?.point && board.under(pointOf(event, board));
      drag = null;
      return square && square !== held && hand.pick(square);
    }

    function onkeydown(event) {
      const next = board.neighbour(event.target.dataset.square, event.key);
      if (!next) return;
      event.preventDefault();
      event.currentTarget.querySelector(`[data-square="${next}"]`).focus();
    }

    function square({ name }) {
      const states = {
        chosen: hand.chosen.includes(name),
        target: hand.targets.has(name),
        suspect: hand.suspects.has(name),
        movable: name === held || hand.movable.has(name),
        last: position.lastMove?.path.includes(name),
      };
      return h(
        "button.square",
        {
          type: "button",
          class: states,
          "data-square": name,
          "aria-label": describe(name, position, states),
          tabindex: name === tabStop ? 0 : -1,
          onfocus: () => (focused = name),
          onclick: () => hand.pick(name),
        },
        !isLettered(name) && h("span", name),
      );
    }

    const cell = (found) => (found ? h("div", { role: "gridcell" }, square(found)) : h("div"));
    const rows = upTo(board.size).map((row) =>
      h(
        ".rank",
        { role: "row" },
        upTo(board.size).map((column) => cell(board.at(column, row))),
      ),
    );
    const lifted = held && { square: hand.chosen[0], point: drag?.point ?? board.centre(held) };
    const onpointercancel = () => (drag = null);
    const listeners = { onpointerdown, onpointermove, onpointerup, onpointercancel, onkeydown };
    return h(
      ".draughts",
      { class: { lettered: isLettered(board.cells[0].name) } },
      h(".squares", { role: "grid", "aria-label": t("draughts.board"), ...listeners }, rows),
      pieces(position, board, { lifted, taken: hand.taken }),
      margins(board),
    );
  };
}

const isLettered = (name) => /^\D/.test(name);

function margins(board) {
  if (!isLettered(board.cells[0].name)) return null;
  const labels = (axis, part) =>
    upTo(board.size).map((at) =>
      h("span", board.cells.find((cell) => cell[axis] === at).name[part]),
    );
  return [
    h(".files", { "aria-hidden": true }, labels("column", 0)),
    h(".ranks", { "aria-hidden": true }, labels("row", 1)),
  ];
}

function describe(name, position, states) {
  const piece = position.pieces.find(({ square }) => square === name);
  const holds = piece && t(`draughts.${piece.isKing ? "king" : "man"}.${piece.colour}`);
  const state = Object.keys(states).find((each) => states[each]);
  return [name, holds, state && t(`draughts.square.${state}`)].filter(Boolean).join(", ");
}

function pointOf({ clientX, clientY, currentTarget }, { size }) {
  const { left, top, width } = currentTarget.getBoundingClientRect();
  return { x: ((clientX - left) / width) * size, y: ((clientY - top) / width) * size };
}
