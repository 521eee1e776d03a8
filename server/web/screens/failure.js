import { h } from "../core/dom.js";
import { t } from "../core/words.js";
import { empty, heading } from "../parts/layout.js";

/** The screen for something that does not exist. */
export function failure(key) {
  return {
    title: () => t("error.title"),
    view: () => trouble(t(key), h("a.button", { href: "#/" }, t("menu.games"))),
  };
}

export function trouble(message, action) {
  return h(".narrow.stack", heading(t("error.title")), empty(message, action));
}
