/**
 * Remembers what a pure function gave for some squares of a grid. Each square has one slot among `side` × `side`, so
 * the memory is bounded, neighbours never push each other out, and a hit costs no more than an array's lookup.
 */
export function memoByPlace<Value>(
  side: 16 | 32 | 64,
  make: (column: number, row: number) => Value,
): (column: number, row: number) => Value {
  const places = new Int32Array(2 * side * side);
  const values = Array.from<Value | undefined>({ length: side * side });
  return (column, row) => {
    const slot = (column & (side - 1)) * side + (row & (side - 1));
    const known = values[slot];
    if (known !== undefined && places[2 * slot] === column && places[2 * slot + 1] === row) return known;
    const value = make(column, row);
    values[slot] = value;
    places[2 * slot] = column;
    places[2 * slot + 1] = row;
    return value;
  };
}
