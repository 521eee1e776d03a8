// A move in the first part of a round: two taps that fit one of the legal moves, an effect or a pass.

import { named, t } from "../../core/words.js";
import { button } from "../../parts/forms.js";
import { kindOf } from "./cards.js";

export function createMoving() {
  let held = null; // { index, code } for a card in the hand, { slot } for one on the table

  return (scene) => {
    const { moves, position, ruleSet, side } = scene;

    function movesOf({ code, slot }) {
      if (slot) return moves.filter(({ verb, slots }) => verb === "SWAP" && slots.includes(slot));
      return moves.filter(({ slots, cards }) => slots.length === 1 && cards[0]?.code === code);
    }

    function propose(variants) {
      held = null;
      const labelled = variants.map((move) => ({
        notation: move.notation,
        label: variantOf(move),
      }));
      return scene.propose(variants[0].notation, labelled);
    }

    function slot(name) {
      const chosen = held?.slot === name;
      const fitting =
        held && !chosen ? movesOf(held).filter(({ slots }) => slots.includes(name)) : [];
      if (fitting.length) return { target: true, pick: () => propose(fitting) };
      const ready = movesOf({ slot: name }).length > 0;
      return { chosen, ready, pick: () => (held = ready && !chosen ? { slot: name } : null) };
    }

    function hand(index) {
      const { code } = position.armies[side - 1].hand.cards[index];
      const [chosen, ready] = [held?.index === index, movesOf({ code }).length > 0];
      return {
        chosen,
        ready,
        idle: !ready,
        pick: () => (held = ready && !chosen ? { index, code } : null),
      };
    }

    const effects = moves.filter(({ verb }) => verb === "EFFECT");
    const effectButton = (effect) => {
      const variants = effects.filter((move) => move.effect === effect);
      const { text } = kindOf(ruleSet, variants[0].cards[0]);
      const label = t("zantar.effect", { name: named("zantar.effect", effect) });
      return button(label, () => propose(variants), { title: text, value: effect });
    };
    const pass = moves.filter(({ verb }) => verb === "PASS");
    return {
      slot,
      hand,
      text: held
        ? t("zantar.pick-slot")
        : [t("zantar.pick"), !position.mayHold && ` ${t("zantar.no-holding")}`],
      buttons: [
        ...[...new Set(effects.map(({ effect }) => effect))].map(effectButton),
        button(t(position.passEndsMoves ? "zantar.pass-and-fight" : "zantar.pass"), () =>
          propose(pass),
        ),
      ],
    };
  };
}

function variantOf({ effect, targets }) {
  if (!effect) return t("zantar.keep-effect");
  return [named("zantar.effect", effect), targets.join(" – ")].filter(Boolean).join(": ");
}
