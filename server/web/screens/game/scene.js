/**
 * What a game's kit is given to draw:
 *
 *   game, ruleSet   as fetched in live.js
 *   position        the present one, an earlier one, a preview, or the end of a planned line
 *   events          those that led to it
 *   isPresent       whether it is the game as it stands
 *   side            the number of the seat at the bottom
 *   moves           the legal moves, or null while the board only shows
 *   propose(notation, variants)   offers a move, and any like it, for the player to confirm
 */
export function sceneOf({ game, ruleSet, events }, changes) {
  const side = game.viewerSeat?.number ?? 1;
  const { position } = game;
  return { game, ruleSet, position, events, side, isPresent: false, moves: null, ...changes };
}
