import { h } from "../../core/dom.js";
import { browser } from "../../core/storage.js";
import { t } from "../../core/words.js";
import { button } from "../../parts/forms.js";

const PHONE = matchMedia("(max-width: 59.999rem)");

const LESSON = [
  "zantar.lesson.moves",
  "zantar.lesson.balance",
  "zantar.lesson.forecast",
  "zantar.lesson.combat",
  "zantar.lesson.deploy",
];

/** Until the player closes the lesson, it stands open and every card explains itself when picked. */
export const isLearning = () => !browser.get("zantar.taught");

export function lesson({ ruleSet, game }) {
  return {
    title: t("zantar.lesson"),
    open: game.status === "ACTIVE" && isLearning(),
    ontoggle: ({ target }) =>
      game.status === "ACTIVE" && !target.open && browser.set("zantar.taught", "yes"),
    content: text(ruleSet),
  };
}

/**
 * On a phone the lesson lies out of sight below the board, so before a player's first order it
 * takes the board's place. Gives { board, prompt }, or null.
 */
export function greeting({ ruleSet, moves, events, side }) {
  const hasPlayed = events.some(({ seat }) => seat?.number === side);
  if (!moves || hasPlayed || !PHONE.matches || !isLearning() || browser.get("zantar.greeted")) {
    return null;
  }
  const begin = () => browser.set("zantar.greeted", "yes");
  return {
    board: h("section.sheet.stack", h("h2", t("zantar.lesson")), text(ruleSet)),
    prompt: {
      isPinned: true,
      buttons: [button(t("zantar.lesson.done"), begin, { style: ".primary", key: "begin" })],
    },
  };
}

function text({ summary }) {
  return h(
    ".lesson.stack",
    h("p", summary),
    h(
      "ol",
      LESSON.map((key) => h("li", t(key))),
    ),
  );
}
