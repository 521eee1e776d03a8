// The bearer token. Each tab holds on to its own, so two players can share one browser.

import { browser, tab } from "./storage.js";

tab.set("token", tab.get("token") ?? browser.get("token"));

export const token = () => tab.get("token");

export function keepToken(value) {
  tab.set("token", value);
  browser.set("token", value);
}

/** A link can come from anybody, so it never displaces the player whom the browser remembers. */
export function borrowToken(value) {
  tab.set("token", value);
  browser.set("token", browser.get("token") ?? value);
}

export function forgetToken() {
  if (browser.get("token") === token()) browser.set("token", null);
  tab.set("token", null);
}
