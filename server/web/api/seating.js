// Taking a seat. In a game of chance this adds randomness of our own, always after the server's
// commitment has been fetched, so that the server cannot choose the deal.

import { randomHex } from "../core/random.js";
import { PROBLEM, gql } from "./gql.js";
import { mutate, quietly } from "./http.js";

export const CHANCE = gql`
  fragment Chance on Game { id commitment takesEntropy viewerSeat { entropy } }
`;
const CREATE = gql`
  mutation CreateGame($input: CreateGameInput!) {
    createGame(input: $input) { game { ...Chance } userErrors { ...Problem } }
  } ${CHANCE} ${PROBLEM}
`;
const REMATCH = gql`
  mutation OfferRematch($input: OfferRematchInput!) {
    offerRematch(input: $input) { game { ...Chance } userErrors { ...Problem } }
  } ${CHANCE} ${PROBLEM}
`;
const JOIN = gql`
  mutation JoinGame($input: JoinGameInput!) {
    joinGame(input: $input) { userErrors { ...Problem } }
  } ${PROBLEM}
`;
const ADD_ENTROPY = gql`
  mutation AddEntropy($input: AddEntropyInput!) {
    addEntropy(input: $input) { userErrors { ...Problem } }
  } ${PROBLEM}
`;
const DECLINE = gql`
  mutation DeclineGame($input: DeclineGameInput!) {
    declineGame(input: $input) { userErrors { ...Problem } }
  } ${PROBLEM}
`;
const CANCEL = gql`
  mutation CancelGame($input: CancelGameInput!) {
    cancelGame(input: $input) { userErrors { ...Problem } }
  } ${PROBLEM}
`;

export const createGame = (input) => propose(CREATE, input);

export const offerRematch = (game) => propose(REMATCH, { gameId: game.id });

export function joinGame(game) {
  return mutate(JOIN, { gameId: game.id, entropy: game.takesEntropy ? randomHex() : null });
}

export const declineGame = (game) => mutate(DECLINE, { gameId: game.id });

export const cancelGame = (game) => mutate(CANCEL, { gameId: game.id });

/** The deal may come first, and the game is then as good as one begun by mail. */
export async function addEntropy(game) {
  if (!game.takesEntropy || !game.viewerSeat || game.viewerSeat.entropy) return;
  await quietly(() => mutate(ADD_ENTROPY, { gameId: game.id, entropy: randomHex() }));
}

async function propose(document, input) {
  const { game } = await mutate(document, { ...input, awaitEntropy: true });
  await addEntropy(game);
  return game;
}
