import { distance, type Player, type PluginContext, type Point } from 'portalspace';

const SQUARE_METERS = 64;

/** Finds players by their coordinates alone, which is cheap enough for every creature to ask several times a second. */
export interface Nearby {
  /** Nearest first. */
  within(at: Point, meters: number): Player[];
  anyWithin(at: Point, meters: number): boolean;
}

const along = (meters: number): number => Math.floor(meters / SQUARE_METERS);
const squareOf = (column: number, row: number): number => ((column & 0x7fff) << 15) | (row & 0x7fff);

export function trackPlayers(ctx: PluginContext): Nearby {
  const squares = new Map<number, { player: Player; at: Point }[]>();
  const { time } = ctx;
  let filledTick = -1;

  function fill(): void {
    filledTick = time.tick;
    squares.clear();
    for (const player of ctx.players.all()) {
      const at = player.position;
      const square = squareOf(along(at.x), along(at.y));
      if (!squares.get(square)?.push({ player, at })) squares.set(square, [{ player, at }]);
    }
  }

  /** Stops as soon as `visit` returns true, and says whether it did. */
  function search(at: Point, reach: number, visit: (player: Player, meters: number) => boolean): boolean {
    if (filledTick !== time.tick) fill();
    if (squares.size === 0) return false;
    for (let column = along(at.x - reach); column <= along(at.x + reach); column++) {
      for (let row = along(at.y - reach); row <= along(at.y + reach); row++) {
        const others = squares.get(squareOf(column, row));
        if (!others) continue;
        for (const other of others) {
          const meters = distance(at, other.at);
          if (meters <= reach && other.player.exists && visit(other.player, meters)) return true;
        }
      }
    }
    return false;
  }

  return {
    anyWithin: (at, meters) => search(at, meters, () => true),
    within(at, reach) {
      const found: { player: Player; meters: number }[] = [];
      search(at, reach, (player, meters) => found.push({ player, meters }) < 0);
      return found.toSorted((a, b) => a.meters - b.meters).map(({ player }) => player);
    },
  };
}
