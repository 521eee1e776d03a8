// A card, or a stack of them, as it lies on the table.

import { h } from "../../core/dom.js";
import { t } from "../../core/words.js";
import { emblem, tincture } from "./emblems.js";

const STAR = "M12 1.5l3.1 6.9 7.4.8-5.5 5 1.5 7.4-6.5-3.8-6.5 3.8L7 14.2l-5.5-5 7.4-.8z";

/** Positions name cards by their codes. The rule set knows the rest. */
export function kindOf(ruleSet, { code }) {
  return ruleSet.parameters.cards.find((kind) => kind.code === code);
}

export const single = (ruleSet, card) => ({
  cards: [card],
  strength: kindOf(ruleSet, card).strength,
});

/**
 * `place` names the slot and `vacancy` is shown in an empty one. `spent` are Heroes whose effect is
 * used, and `states` are classes. With `onclick` the card is a button.
 */
export function stack(
  ruleSet,
  { cards, strength },
  { place, vacancy, spent = [], states = {}, ...attributes } = {},
) {
  const kinds = cards.map((card) => kindOf(ruleSet, card));
  const [base, ...boosts] = kinds;
  const isSpent = (kind) => spent.some(({ code }) => code === kind.code);
  const names = kinds.map((kind) =>
    isSpent(kind) ? `${kind.name} (${t("zantar.spent")})` : kind.name,
  );
  const content = base
    ? `${names.join(" + ")}, ${t("zantar.strength", { strength })}`
    : t("zantar.vacant");
  const label = [place && `${place}: `, content, states.target && `, ${t("zantar.target")}`]
    .filter(Boolean)
    .join("");
  return h(
    `${attributes.onclick ? "button" : "span"}.card.${base ? `always-light.${tincture(base.code)}` : "vacant"}`,
    { class: states, "aria-pressed": states.chosen, title: base && content, ...attributes },
    h("span.unseen", label),
    h(
      "span",
      { "aria-hidden": true },
      base ? face(base, boosts, strength, isSpent(base)) : vacancy,
    ),
  );
}

function face(base, boosts, strength, isSpent) {
  const star = { viewBox: "0 0 24 24", "aria-hidden": true, class: { spent: isSpent } };
  return [
    h("span.strength", base.isSkirmisher && !boosts.length ? "?" : strength),
    base.isHero && !boosts.length && h("svg.badge", star, h("path", { d: STAR })),
    emblem(base.code),
    h("span.name", base.name),
    h(
      "span.boosts",
      boosts.map(({ code, isHero, isSkirmisher }) =>
        emblem(code, { class: { special: isHero || isSkirmisher } }),
      ),
    ),
  ];
}
