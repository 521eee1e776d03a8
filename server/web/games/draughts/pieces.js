// The drawn layer over the squares: pieces, and the trail of the last move.

import { h } from "../../core/dom.js";

const CROWN = "M-.18.12-.22-.11-.09-.01 0-.18.09-.01.22-.11.18.12z";
const CROSS = "M-.13-.13.13.13M.13-.13-.13.13";
const HOP = 240; // milliseconds

const place = ({ x, y }) => `translate(${x} ${y})`;

/** `lifted` is the piece in the player's hand: { square, point }. */
export function pieces(position, board, { lifted, taken }) {
  const isLifted = (piece) => piece.square === lifted?.square;
  const { lastMove, huffedSquare } = position;
  const way = lastMove?.path.map(board.centre) ?? [];
  const hasMoved = (piece) => piece.square === lastMove?.path.at(-1);
  const gone = [...(lastMove?.victims ?? []), huffedSquare].filter(Boolean);
  const draw = (piece) =>
    disc(piece, isLifted(piece) ? lifted.point : board.centre(piece.square), {
      taken: taken.includes(piece.square),
      lifted: isLifted(piece),
    });
  return h(
    "svg.pieces",
    { viewBox: `0 0 ${board.size} ${board.size}`, "aria-hidden": true },
    trail(way),
    h(
      "g.gone",
      gone.map((square) => h("path", { d: CROSS, transform: place(board.centre(square)) })),
    ),
    h("g", position.pieces.filter((piece) => !isLifted(piece) && !hasMoved(piece)).map(draw)),
    h(
      "g",
      { key: lastMove?.path.join(), created: (element) => slide(element, way) },
      position.pieces.filter((piece) => !isLifted(piece) && hasMoved(piece)).map(draw),
    ),
    position.pieces.filter(isLifted).map(draw),
  );
}

function slide(element, points) {
  if (!points.length || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  const end = points.at(-1);
  const frames = points.map(({ x, y }) => ({
    transform: `translate(${x - end.x}px, ${y - end.y}px)`,
    easing: "ease-in-out",
  }));
  element.animate(frames, HOP * (points.length - 1));
}

function trail(points) {
  return h("polyline.trail", { points: points.map(({ x, y }) => `${x},${y}`).join(" ") });
}

function disc({ colour, isKing }, point, states) {
  return h(
    `g.piece.${colour.toLowerCase()}`,
    { transform: place(point), class: states },
    h("circle.shade", { cy: 0.05, r: 0.39 }),
    h("circle.face", { r: 0.38 }),
    h("circle.ring", { r: 0.29 }),
    isKing ? h("path.crown", { d: CROWN }) : h("circle.ring", { r: 0.17 }),
  );
}
