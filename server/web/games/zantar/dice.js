import { h } from "../../core/dom.js";
import { t } from "../../core/words.js";

// The pips of each face, as cells of a three by three grid.
const FACES = [[4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

export function die(value) {
  const pip = (cell) =>
    h("circle", { cx: 7 + 5 * (cell % 3), cy: 7 + 5 * Math.floor(cell / 3), r: 1.9 });
  return h(
    "svg.die",
    { viewBox: "0 0 24 24", role: "img", "aria-label": t("zantar.die", { value }) },
    h("rect", { x: 1, y: 1, width: 22, height: 22, rx: 5 }),
    FACES[value - 1].map(pip),
  );
}
