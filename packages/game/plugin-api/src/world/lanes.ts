// The lanes and junctions that follow from a set of roads.
import type { Junction, Lane, Turn } from '@portalspace/sdk';
import {
  besideLine,
  directionOfLine,
  lengthOfLine,
  type Pacer,
  partOfLine,
  type Point,
  type Road,
  turnBetweenLines,
} from '@portalspace/space';

/** From the middle of a junction. */
const STOP_LINE_METERS = 13;
const RULES: Record<Road['kind'], { rank: number; speedLimit: number }> = {
  highway: { rank: 2, speedLimit: 22 },
  avenue: { rank: 2, speedLimit: 14 },
  street: { rank: 1, speedLimit: 11 },
  built: { rank: 0, speedLimit: 14 },
};
/** The cosine of the widest bend that counts as straight on. */
const STRAIGHT_COSINE = 0.85;

interface Half extends Pick<Lane, 'id' | 'from' | 'to' | 'points'> {
  road: Road;
}

function halvesOf(road: Road): Half[] {
  const length = lengthOfLine(road.points);
  const short = Math.min(STOP_LINE_METERS, length / 3);
  const middle = partOfLine(road.points, short, length - short);
  return [
    { id: `${road.id}+`, road, from: road.from, to: road.to, points: besideLine(middle, road.width / 4) },
    { id: `${road.id}-`, road, from: road.to, to: road.from, points: besideLine(middle.toReversed(), road.width / 4) },
  ];
}

function turnOf(before: Half, after: Half): Turn {
  const [out, into] = [directionOfLine(before.points, before.points.length - 1), directionOfLine(after.points, 0)];
  const bend = out.x * into.y > out.y * into.x ? 'left' : 'right';
  const side = out.x * into.x + out.y * into.y > STRAIGHT_COSINE ? 'straight' : bend;
  return {
    to: after.id,
    side: before.road === after.road ? 'back' : side,
    points: turnBetweenLines(before.points, after.points),
  };
}

export async function lanesOf(roads: Road[], pace: Pacer): Promise<{ lanes: Lane[]; junctions: Junction[] }> {
  const junctions = new Map<string, { position: Point; leaving: Half[] }>();
  for (const road of roads) {
    for (const [end, half] of halvesOf(road).entries()) {
      if (!junctions.has(half.from)) junctions.set(half.from, { position: road.points.at(-end)!, leaving: [] });
      junctions.get(half.from)!.leaving.push(half);
    }
    await pace(road.points.length);
  }
  const lanes: Lane[] = [];
  for (const half of [...junctions.values()].flatMap(({ leaving }) => leaving)) {
    const { leaving } = junctions.get(half.to)!;
    const onward = leaving.filter(({ road }) => road !== half.road);
    const { rank, speedLimit } = RULES[half.road.kind];
    lanes.push({
      ...half,
      road: half.road.id,
      length: lengthOfLine(half.points),
      speedLimit,
      givesWay: onward.length > 1 && onward.some(({ road }) => RULES[road.kind].rank > rank),
      turns: (onward.length > 0 ? onward : leaving).map((next) => turnOf(half, next)),
    });
    await pace(10);
  }
  return {
    lanes,
    junctions: [...junctions].map(([id, { position, leaving }]) => ({
      id,
      position,
      roads: leaving.map(({ road }) => road.id),
    })),
  };
}
