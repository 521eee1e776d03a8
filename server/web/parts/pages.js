import { h } from "../core/dom.js";
import { t } from "../core/words.js";
import { button } from "./forms.js";

/** A list that grows on request. `fetchAfter(cursor)` gives the connection's next page. */
export function pages(connection, fetchAfter) {
  const items = connection.nodes.filter(Boolean);
  let { pageInfo } = connection;

  async function more() {
    const page = await fetchAfter(pageInfo.endCursor);
    items.push(...page.nodes.filter(Boolean));
    pageInfo = page.pageInfo;
  }

  return { items, moreButton: () => pageInfo.hasNextPage && h(".row", button(t("more"), more)) };
}
