import { browser } from "./storage.js";

export const THEMES = ["auto", "light", "dark"];

export const theme = () => browser.get("theme") ?? "auto";

export function setTheme(name) {
  browser.set("theme", name);
  document.documentElement.dataset.theme = name;
}
