// Which types beat which: a ring of the three families, and beneath it every type's own list.

import { h } from "../../core/dom.js";
import { listed, t } from "../../core/words.js";
import { emblem, tincture } from "./emblems.js";

const RING = { x: 150, y: 122, radius: 88 };
const GAP = 0.56; // radians left free on each side of a family

export function balance(cards) {
  const types = cards.filter(({ beats }) => beats.length);
  const entry = ({ code, name, beats }) =>
    h(
      "li",
      emblem(code),
      h(
        "p",
        h("strong", name),
        h("small", t("zantar.beats", { types: listed(beats.map(nameOf)) })),
      ),
      h(
        ".beaten",
        beats.map((each) => emblem(each.code)),
      ),
    );
  return h(".balance", ring(families(types)), h("ul", types.map(entry)));
}

const nameOf = (card) => card.name;

function families(types) {
  const colours = [...new Set(types.map(({ code }) => tincture(code)))];
  return colours
    .map((colour) => types.filter(({ code }) => tincture(code) === colour))
    .filter((family) => family.length === 2);
}

const beatsAll = (winners, losers) =>
  winners.every(({ beats }) =>
    losers.every(({ code }) => beats.some((each) => each.code === code)),
  );

/** Drawn only if the rule set's own balance does form that ring. */
function ring(groups) {
  const next = (index) => groups[(index + 1) % groups.length];
  if (groups.length !== 3 || !groups.every((group, index) => beatsAll(group, next(index)))) {
    return null;
  }
  const angle = (index) => (2 * Math.PI * index) / groups.length;
  return h(
    "svg.ring",
    { viewBox: "0 0 300 218", "aria-hidden": true },
    groups.map((_, index) => arrow(angle(index) + GAP, angle(index + 1) - GAP)),
    groups.map((group, index) => family(group, pointAt(angle(index)))),
    h("text", { x: RING.x, y: RING.y + 5 }, t("zantar.ring")),
  );
}

function pointAt(angle) {
  return { x: RING.x + RING.radius * Math.sin(angle), y: RING.y - RING.radius * Math.cos(angle) };
}

function arrow(from, to) {
  const [start, end] = [pointAt(from), pointAt(to)];
  const head = `translate(${end.x} ${end.y}) rotate(${(to * 180) / Math.PI})`;
  return h(
    "g.arrow",
    h("path", {
      d: `M${start.x} ${start.y}A${RING.radius} ${RING.radius} 0 0 1 ${end.x} ${end.y}`,
    }),
    h("path", { d: "M-9-6 0 0-8 8", transform: head }),
  );
}

function family(types, { x, y }) {
  return h(
    "g",
    { transform: `translate(${x} ${y})` },
    h("rect", { x: -42, y: -25, width: 84, height: 50, rx: 12 }),
    types.map(({ code }, index) =>
      emblem(code, { x: 36 * index - 35, y: -17, width: 34, height: 34 }),
    ),
  );
}
