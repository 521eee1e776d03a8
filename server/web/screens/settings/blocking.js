import { BLOCK } from "../../api/account.js";
import { PROBLEM, gql } from "../../api/gql.js";
import { Refusal, query } from "../../api/http.js";
import { h } from "../../core/dom.js";
import { t } from "../../core/words.js";
import { button, field, form, input } from "../../parts/forms.js";
import { nameOf, panel } from "../../parts/layout.js";

const PLAYER = gql`
  query Player($name: String!) { player(name: $name) { id } }
`;
const UNBLOCK = gql`
  mutation UnblockPlayer($input: UnblockPlayerInput!) {
    unblockPlayer(input: $input) { userErrors { ...Problem } }
  } ${PROBLEM}
`;

export function blocking(viewer, change) {
  const block = form(async ({ name }, element) => {
    const { player } = await query(PLAYER, { name });
    if (!player) throw new Refusal({ message: t("blocking.no-player") });
    await change(BLOCK, { playerId: player.id });
    element.reset();
  });

  function entry(player) {
    const unblock = () => change(UNBLOCK, { playerId: player.id });
    return h("li", nameOf(player), button(t("blocking.unblock"), unblock, { style: ".small" }));
  }

  const name = () =>
    field(t("blocking.name"), input("name", { required: true, autocomplete: "off" }));
  return () =>
    panel(
      t("blocking.title"),
      h("p.faded", t("blocking.about")),
      viewer.account.blockedPlayers.length > 0 &&
        h("ul.entries", viewer.account.blockedPlayers.map(entry)),
      block(h(".inline", name(), block.button(t("blocking.block"), ""))),
    );
}
