/** A GraphQL document. Interpolate the fragments that it uses; each is included once. */
export function gql(strings, ...fragments) {
  const own = strings.join("").replace(/\s+/g, " ").trim();
  const definitions = new Set([own, ...fragments.flatMap((each) => [...each.definitions])]);
  return { definitions, text: [...definitions].join("\n") };
}

export const PROBLEM = gql`
  fragment Problem on UserError { code message field suggestions }
`;

export const MORE = gql`
  fragment More on PageInfo { hasNextPage endCursor }
`;
