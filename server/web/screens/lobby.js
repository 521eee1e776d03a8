import { gql } from "../api/gql.js";
import { query, quietly } from "../api/http.js";
import { h, redraw } from "../core/dom.js";
import { serially } from "../core/serially.js";
import { t } from "../core/words.js";
import { icon } from "../parts/icons.js";
import { empty, heading } from "../parts/layout.js";
import { GAMES, letters } from "../parts/letter.js";
import { pages } from "../parts/pages.js";

const SEATS = gql`
  query Lobby($after: String) { games: lobby(first: 24, after: $after) { ...Games } } ${GAMES}
`;
const PUBLIC = gql`
  query PublicGames($status: GameStatus!, $after: String) {
    games: publicGames(status: $status, first: 12, after: $after) { ...Games }
  } ${GAMES}
`;

export async function open({ signal }) {
  let seats, running, finished;
  const reload = serially(async () => {
    [seats, running, finished] = await Promise.all([
      list(SEATS),
      list(PUBLIC, { status: "ACTIVE" }),
      list(PUBLIC, { status: "FINISHED" }),
    ]);
    redraw();
  });
  await reload();
  document.addEventListener("visibilitychange", () => document.hidden || quietly(reload), {
    signal,
  });

  function section(key, { items, moreButton }, nothing) {
    const content = items.length ? letters(items, reload) : nothing && empty(nothing);
    return content && h("section.stack", h("h2", t(key)), content, moreButton());
  }

  const offer = () =>
    h("a.button.primary", { href: "#/new?opponent=open" }, icon("plus"), t("lobby.offer"));
  return {
    title: () => t("lobby.title"),
    view: () =>
      h(
        ".stack.loose",
        heading(t("lobby.title"), offer()),
        section("lobby.seats", seats, t("lobby.no-seats")),
        section("lobby.watch", running, t("lobby.no-games")),
        section("lobby.finished", finished),
      ),
  };
}

async function list(document, variables) {
  const fetchAfter = async (after) => (await query(document, { ...variables, after })).games;
  return pages(await fetchAfter(null), fetchAfter);
}
