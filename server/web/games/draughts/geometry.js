// Where squares lie on the screen, in units of one square from the top left corner.

export function geometry({ size, squares }, isTurned) {
  const last = size - 1;
  const cells = squares
    .map(({ name, file, rank }) => ({
      name,
      column: isTurned ? last - file : file,
      row: isTurned ? rank : last - rank,
    }))
    .sort((one, other) => one.row - other.row || one.column - other.column);
  const at = (column, row) => cells.find((cell) => cell.column === column && cell.row === row);
  const named = (name) => cells.find((cell) => cell.name === name);

  return {
    size,
    cells,
    at,
    centre: (name) => ({ x: named(name).column + 0.5, y: named(name).row + 0.5 }),
    under: ({ x, y }) => at(Math.floor(x), Math.floor(y))?.name,

    /** Only every other square is played on, so up and down zigzag within a pair of columns. */
    neighbour(name, key) {
      const { column, row } = named(name);
      const step = {
        ArrowLeft: [column - 2, row],
        ArrowRight: [column + 2, row],
        ArrowUp: [column ^ 1, row - 1],
        ArrowDown: [column ^ 1, row + 1],
      }[key];
      return step && (at(...step)?.name ?? name);
    },
  };
}
