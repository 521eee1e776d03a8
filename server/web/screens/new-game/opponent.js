import { t } from "../../core/words.js";
import { choice, field, input } from "../../parts/forms.js";

const KINDS = ["email", "name", "open", "computer"];
const LEVELS = ["EASY", "MEDIUM", "HARD"];

export function opponentFields(wish) {
  let kind = KINDS.includes(wish) ? wish : KINDS[0];
  let level = LEVELS[0];

  function details() {
    const typed = { key: kind, required: true, autocomplete: "off" };
    if (kind === "name") return field(t("new.name"), input("name", typed));
    if (kind === "email") {
      return field(
        t("new.email"),
        input("email", { ...typed, type: "email" }),
        t("new.email-hint"),
      );
    }
    const levels = LEVELS.map((each) => [each, t(`new.level.${each}`)]);
    return (
      kind === "computer" &&
      choice(t("new.level"), "level", levels, level, (value) => (level = value))
    );
  }

  return {
    kind: () => kind,
    read: ({ name, email }) =>
      ({ name: { name }, email: { email }, computer: { computer: level }, open: null })[kind],
    view() {
      const kinds = KINDS.map((each) => [each, t(`new.opponent.${each}`)]);
      const hint = kind === "open" && t("new.open-hint");
      return [
        choice(t("new.opponent"), "kind", kinds, kind, (value) => (kind = value), hint),
        details(),
      ];
    },
  };
}
