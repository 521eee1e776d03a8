// Narrows the server's legal moves down to one, square by square.

/** `chosen` are the squares picked so far. */
export function routes(moves, chosen) {
  const open = moves.filter(
    ({ path }) => path.length && chosen.every((square, index) => path[index] === square),
  );
  const through = (square) => open.filter(({ path }) => path[chosen.length] === square);
  const endingOn = (square) =>
    open.filter(({ path }) => path.length > chosen.length && path.at(-1) === square);

  return {
    next: new Set(open.map(({ path }) => path[chosen.length]).filter(Boolean)),

    /** A move that stops here, although it could go on. */
    stop: open.find(({ path }) => path.length === chosen.length),

    victims: open[0]?.victims.slice(0, Math.max(0, chosen.length - 1)) ?? [],

    /** The move that this square decides, as the next landing or as a short cut to the end. */
    decidedBy(square) {
      const fitting = through(square).length ? through(square) : endingOn(square);
      return chosen.length && fitting.length === 1 ? fitting[0] : null;
    },
  };
}
