import { gql } from "./gql.js";
import { query } from "./http.js";

const RULE_SETS = gql`
  query RuleSets {
    ruleSets { key name game summary seatNames allowsStartPosition hasPdn }
    club { minSecondsPerMove maxSecondsPerMove }
  }
`;

const HOUSE_GAME = "table";

/** Gives { ruleSets, club }: what can be played here, and within which limits. */
export async function fetchRuleSets() {
  const { ruleSets, club } = await query(RULE_SETS);
  const rank = ({ key }) => (key.startsWith(HOUSE_GAME) ? 0 : 1);
  return { ruleSets: ruleSets.toSorted((one, other) => rank(one) - rank(other)), club };
}
