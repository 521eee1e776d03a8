// Our own card faces. Each emblem is drawn on a 48 by 48 field, as filled shapes and lines.

import { h } from "../../core/dom.js";

const SWORD = {
  fill: "M24 2l4 6v21h-8V8zM24 40a3.2 3.2 0 1 0 0 6.4 3.2 3.2 0 0 0 0-6.4z",
  line: "M14 33.5q2-2.5 10-2.5t10 2.5M24 31v10",
};
const PIKES = {
  fill: "M24 1l4 9-4 4-4-4zM8 6l6.5 7.5-2.5 5-5.2-2.5zM40 6l-6.5 7.5 2.5 5 5.2-2.5z",
  line: "M24 12v33M11.5 16L21 45M36.5 16L27 45",
};
const HORSE = {
  fill: "M13 44c0-9 9-11 10-19-3 1.5-5 2-7 2.5l-3 3-6-4.5 9-15 2-7 4 4.5C34 8 41 19 38.5 44zM19 14.5a1.6 1.6 0 1 0 0 3.2 1.6 1.6 0 0 0 0-3.2z",
};
const LANCE = {
  fill: "M13 1l3.5 9h-7zM15 13h28l-8 7 8 7H15zM13 31l6 8H7z",
  line: "M13 9v36",
};
const AXE = {
  fill: "M21 13c-4 0-7-2-9-7-8 6-8 18 0 24 2-5 5-7 9-7zM27 13c4 0 7-2 9-7 8 6 8 18 0 24-2-5-5-7-9-7z",
  line: "M24 5v40M20 18h8",
};
const SHIELD = {
  fill: "M24 3c5 3 11 4.5 17 4.5C41 26 37 38 24 45 11 38 7 26 7 7.5 13 7.5 19 6 24 3zM21.5 11v7H14v5h7.5v13h5V23H34v-5h-7.5v-7z",
};
const BOW = {
  fill: "M46 24l-9 4.5v-9z",
  line: "M19 4c18 8 18 32 0 40M5 24h33",
  thin: "M19 4L9 24l10 20M3 20.5L6 24l-3 3.5",
};
const WHEAT = {
  fill: `M24 2c4 4 4 8 0 12-4-4-4-8 0-12z${[19, 28, 37]
    .map((y) => `M23 ${y}c-6 0-9-3-9.5-9 6 0 9 3 9.5 9zM25 ${y}c6 0 9-3 9.5-9-6 0-9 3-9.5 9z`)
    .join("")}`,
  thin: "M24 12v34",
};
const CROWN = {
  fill: "M8 34L4 14l11 9 9-15 9 15 11-9-4 20zM8 37h32v5H8zM24 24l-3 3.5 3 3.5 3-3.5z",
};
const CHAIN = {
  line: "M20 21l-3-3a5 5 0 0 0-7 0l-3 3a5 5 0 0 0 0 7l3 3a5 5 0 0 0 7 0l3-3M28 21l3-3a5 5 0 0 1 7 0l3 3a5 5 0 0 1 0 7l-3 3a5 5 0 0 1-7 0l-3-3M15 24.5h18",
};
const BANNER = { fill: "M12 5h24v38L24 33 12 43z" };

const ARMS = {
  men: [SWORD, "red"],
  lan: [LANCE, "red"],
  pik: [PIKES, "green"],
  axe: [AXE, "green"],
  cav: [HORSE, "blue"],
  pal: [SHIELD, "blue"],
  arc: [BOW, "plum"],
  pea: [WHEAT, "earth"],
  gen: [CROWN, "gold"],
  cap: [CHAIN, "earth"],
};

// A Hero or a Skirmisher bears the emblem of the type that he serves, but not its colour, as he
// takes no part in the balance.
const armsOf = (code) => ARMS[code] ?? [ARMS[code.slice(1)]?.[0] ?? BANNER, "steel"];

export const tincture = (code) => armsOf(code)[1];

export function emblem(code, attributes = {}) {
  const paths = Object.entries(armsOf(code)[0]).map(([kind, d]) => h(`path.${kind}`, { d }));
  const frame = { viewBox: "0 0 48 48", "aria-hidden": true, ...attributes };
  return h(`svg.emblem.${tincture(code)}`, frame, paths);
}
