// The road graph with builders' changes: less what they have removed, and cut wherever their own roads join it.
import { type Bounds, isWithin, lengthOfLine, nearestOnLine, partOfLine, type Road } from '@portalspace/space';
import { squareOfJunction } from '../towns/grid.ts';
import type { Changes } from './changes.ts';
import type { Job } from './jobs.ts';
import type { Laid } from './laid.ts';
import type { Network } from './network.ts';
import { boundsOfSpots, overlap, type Square, squareAt, widened } from './squares.ts';

/** Two roads join where one's middle comes this near the other's edge, and this near its height. */
export const JOIN = { meters: 3, heightMeters: 1.5 };
/** A join this near a junction is at that junction. */
const SNAP_METERS = 10;

/** Where a road passes closest to another, each time that they join. It gives the distance along each. */
function* joinsOf({ road }: Laid, other: Laid): Job<[number, number][]> {
  const reach = other.road.width / 2 + JOIN.meters;
  const near = widened(other.bounds, reach);
  const step = lengthOfLine(road.points) / (road.points.length - 1);
  const joins: { meters: number; alongs: [number, number]; last: number }[] = [];
  for (const [at, point] of road.points.entries()) {
    if (!isWithin(near, point.x, point.y)) continue;
    const found = nearestOnLine(other.road.points, point);
    yield other.road.points.length / 8;
    if (found.meters > reach || Math.abs(found.point.z - point.z) > JOIN.heightMeters) continue;
    const run = joins.at(-1)?.last === at - 1 ? joins.pop() : undefined;
    const best = run && run.meters <= found.meters ? run : { meters: found.meters, alongs: [at * step, found.along] };
    joins.push({ meters: best.meters, alongs: best.alongs as [number, number], last: at });
  }
  return joins.map(({ alongs }) => alongs);
}

export class Revision {
  readonly network: Network;
  /** The squares between which builders' roads run. */
  readonly joinedSquares = new Map<Square, Square[]>();
  readonly removed: ReadonlySet<string>;
  /** By road, its junctions and how far along each is. */
  readonly #cuts = new Map<string, { road: Road; stops: { along: number; junction: string }[] }>();
  /** Junctions that have turned out to be another. */
  readonly #merged = new Map<string, string>();
  readonly #parts: { road: Road; bounds: Bounds }[] = [];
  readonly #partsAt = new Map<string, Road[]>();

  private constructor(network: Network, removed: ReadonlySet<string>) {
    this.network = network;
    this.removed = removed;
  }

  static *of(network: Network, { built, removed }: Changes): Job<Revision> {
    const revision = new Revision(network, removed);
    for (const [at, laid] of built.entries()) {
      const near = widened(laid.bounds, SNAP_METERS);
      const others = [
        ...(yield* network.roadsIn(near)),
        ...built.slice(0, at).filter(({ bounds }) => overlap(bounds, near)),
      ];
      revision.#add(laid.road);
      for (const other of others.filter(({ road }) => !removed.has(road.id)))
        for (const [own, theirs] of yield* joinsOf(laid, other)) revision.#join(laid.road, own, other.road, theirs);
      yield 1 + at / 20;
    }
    for (const { road, stops } of revision.#cuts.values()) {
      revision.#cut(road, stops);
      yield road.points.length / 4;
    }
    return revision;
  }

  /** Whether a generated road is as it was made. */
  isWhole(road: string): boolean {
    return !this.removed.has(road) && !this.#cuts.has(road);
  }

  /** Those that meet at a junction, of the roads that are built or cut. */
  partsAt(junction: string): Road[] {
    return this.#partsAt.get(junction) ?? [];
  }

  *roadsIn(bounds: Bounds): Job<Road[]> {
    const whole = (yield* this.network.roadsIn(bounds)).filter(({ road }) => this.isWhole(road.id));
    return [...whole, ...this.#parts.filter((part) => overlap(part.bounds, bounds))].map(({ road }) => road);
  }

  #add(road: Road): void {
    this.#stopsOf(road);
    const squares = road.points.map(squareAt).filter((square, at, all) => square !== all[at - 1]);
    for (const [at, square] of squares.entries())
      this.joinedSquares.set(square, [
        ...(this.joinedSquares.get(square) ?? []),
        ...squares.slice(Math.max(0, at - 1), at + 2),
      ]);
  }

  #stopsOf(road: Road): { along: number; junction: string }[] {
    const ends = [
      { along: 0, junction: road.from },
      { along: lengthOfLine(road.points), junction: road.to },
    ];
    if (!this.#cuts.has(road.id)) this.#cuts.set(road.id, { road, stops: ends });
    return this.#cuts.get(road.id)!.stops;
  }

  #junctionOn(road: Road, along: number): string {
    const stops = this.#stopsOf(road);
    const near = stops.find((stop) => Math.abs(stop.along - along) < SNAP_METERS);
    if (!near) stops.push({ along, junction: `${road.id}@${Math.round(along)}` });
    return this.#resolve((near ?? stops.at(-1)!).junction);
  }

  #resolve(junction: string): string {
    const other = this.#merged.get(junction);
    return other === undefined ? junction : this.#resolve(other);
  }

  /** A generated junction keeps its id, by which its whole roads know it. */
  #join(built: Road, own: number, other: Road, theirs: number): void {
    const [first, second] = [this.#junctionOn(built, own), this.#junctionOn(other, theirs)];
    const [kept, lost] = squareOfJunction(first) === undefined ? [second, first] : [first, second];
    if (kept !== lost && squareOfJunction(lost) === undefined) this.#merged.set(lost, kept);
  }

  #cut(whole: Road, stops: { along: number; junction: string }[]): void {
    const sorted = stops.toSorted((a, b) => a.along - b.along);
    for (const [at, end] of sorted.slice(1).entries()) {
      const [from, to] = [this.#resolve(sorted[at].junction), this.#resolve(end.junction)];
      const points = partOfLine(whole.points, sorted[at].along, end.along);
      const road = { ...whole, id: sorted.length > 2 ? `${whole.id}#${at + 1}` : whole.id, from, to, points };
      this.#parts.push({ road, bounds: boundsOfSpots(points) });
      for (const junction of new Set([from, to])) this.#partsAt.set(junction, [...this.partsAt(junction), road]);
    }
  }
}
