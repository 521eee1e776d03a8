import { UPDATE_SETTINGS } from "../../api/account.js";
import { PROBLEM, gql } from "../../api/gql.js";
import { h } from "../../core/dom.js";
import { DAY, HOUR, duration, hourOfDay } from "../../core/time.js";
import { t } from "../../core/words.js";
import { checkbox, choice, field, form, select } from "../../parts/forms.js";
import { panel } from "../../parts/layout.js";
import { toast } from "../../parts/toast.js";

const SET_REMINDERS = gql`
  mutation SetReminders($input: SetRemindersInput!) {
    setReminders(input: $input) { userErrors { ...Problem } }
  } ${PROBLEM}
`;

const NOTICES = ["EVERY_TURN", "DIGEST", "NONE"];
const REMINDERS = ["usual", "own", "never"];
const ADVANCES = [HOUR, 3 * HOUR, 6 * HOUR, 12 * HOUR, DAY, 2 * DAY];

export function notices({ account }, change) {
  const own = account.reminderSeconds;
  let when = account.notices;
  let reminders = own === null ? "usual" : own.length ? "own" : "never";

  const save = form(async ({ digestHour }, element) => {
    const chosen = new FormData(element).getAll("advance").map(Number);
    await change(SET_REMINDERS, { reminderSeconds: reminders === "usual" ? null : chosen });
    await change(UPDATE_SETTINGS, { notices: when, digestHour: digestHour && Number(digestHour) });
    toast(t("saved"));
  });

  function advances() {
    const lengths = [...new Set([...ADVANCES, ...(own ?? [])])].sort((one, other) => one - other);
    const box = (value) =>
      checkbox(duration(value), { name: "advance", value, checked: own?.includes(value) });
    return h(
      "fieldset.field",
      h("legend.label", t("notices.before")),
      h(".fields", lengths.map(box)),
    );
  }

  const hours = () => Array.from({ length: 24 }, (_, hour) => [hour, hourOfDay(hour)]);
  const options = (prefix, values) => values.map((value) => [value, t(`${prefix}.${value}`)]);
  return () =>
    panel(
      t("notices.title"),
      save(
        choice(
          t("notices.when"),
          "notices",
          options("notices", NOTICES),
          when,
          (value) => (when = value),
        ),
        when === "DIGEST" &&
          field(t("notices.hour"), select("digestHour", hours(), account.digestHour)),
        choice(
          t("notices.reminders"),
          "reminders",
          options("notices.reminders", REMINDERS),
          reminders,
          (value) => (reminders = value),
        ),
        reminders === "own" && advances(),
        h(".row", save.button(t("save"))),
      ),
    );
}
