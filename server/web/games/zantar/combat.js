// A combat, clash by clash, with its dice.

import { h } from "../../core/dom.js";
import { named, t } from "../../core/words.js";
import { nameAt } from "./battlefield.js";
import { stack } from "./cards.js";
import { die } from "./dice.js";

const isClash = (event) => event.__typename === "ClashResolved";

/** Gives { round, clashes }, or null before the first combat. */
export function lastCombat(events) {
  const round = events.findLast(isClash)?.round;
  return round ? { round, clashes: events.filter((event) => event.round === round) } : null;
}

/** The viewer's army is on the left. */
export function clashes(scene, combat) {
  return h(
    "ol.clashes",
    combat.clashes.map((each) => clash(scene, each)),
  );
}

export function combatTable(scene, combat) {
  const names = [scene.side, 3 - scene.side].map((number) => h("bdi", nameAt(scene, number)));
  return h(".zantar.combat", { key: combat.round }, h("p.sides", names), clashes(scene, combat));
}

function clash(scene, event) {
  const { lane, kind, sides, throws, winner } = event;
  const [left, right] = [scene.side, 3 - scene.side];
  const army = (number) =>
    stack(scene.ruleSet, sides[number - 1], {
      place: nameAt(scene, number),
      states: { fallen: winner && winner.number !== number },
    });
  const dice = ({ first, second }, number) => {
    const { bonus } = sides[number - 1];
    return [(number === 1 ? first : second).map(die), bonus > 0 && `+${bonus}`];
  };
  return h(
    "li",
    army(left),
    h(
      "div",
      h("small", `${t("zantar.lane", { name: lane })} · ${named("zantar.kind", kind)}`),
      h("strong", verdict(scene, event)),
      h(
        "div",
        throws.map((each) => h("p.throw", dice(each, left), h("span", ":"), dice(each, right))),
      ),
      winner &&
        sides[winner.number - 1].losses.length > 0 &&
        h("small", t("zantar.clash.peasants")),
    ),
    army(right),
  );
}

function verdict(scene, { winner, decision }) {
  if (!winner) return t(decision ? "zantar.clash.held" : "zantar.clash.unopposed");
  if (!scene.game.viewerSeat) return t("letter.winner", { name: nameAt(scene, winner.number) });
  return t(winner.number === scene.side ? "zantar.clash.won" : "zantar.clash.lost");
}
