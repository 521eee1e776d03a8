import { h } from "../../core/dom.js";
import { browser } from "../../core/storage.js";
import { t } from "../../core/words.js";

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
    content: h(
      ".lesson.stack",
      h("p", ruleSet.summary),
      h(
        "ol",
        LESSON.map((key) => h("li", t(key))),
      ),
    ),
  };
}
