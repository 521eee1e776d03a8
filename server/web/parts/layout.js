import { h } from "../core/dom.js";

export function heading(title, ...actions) {
  return h("header.heading", h("h1", title), actions);
}

export function panel(title, ...children) {
  return h("section.sheet.stack", h("h2", title), children);
}

export function fold(title, attributes, ...children) {
  return h("details.fold", attributes, h("summary", title), h(".stack", children));
}

export const empty = (text, ...actions) => h(".empty", h("p", text), actions);

export const tag = (text, style = "") => h(`span.tag${style}`, text);

/** A player's name, isolated so that a right-to-left one cannot reorder what stands beside it. */
export const nameOf = (player) => h("bdi", player.name);

export function avatar(player) {
  const initial = player?.name.match(/[\p{L}\p{N}]/u)?.[0].toUpperCase() ?? "?";
  return h("span.avatar", { "aria-hidden": true }, initial);
}

export function prose(sections) {
  const section = ({ title, lines }) => [h("h3", title), lines.map((line) => h("p", line))];
  return h(".prose", sections.map(section));
}
