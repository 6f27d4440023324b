import { formatId, Refusal } from '@portalspace/common';
import { isIndoors, type Point, WORLD_REACH_METERS } from '@portalspace/space';

export interface Viewpoint {
  eye: Point;
  target: Point;
  cell?: number;
}

/** Room to look back at any world from beyond its edge. */
const METERS_MAX = 1.1 * WORLD_REACH_METERS;

function parsePoint(name: string, text: string | null): Point {
  if (text === null) throw new Refusal(`A viewpoint needs both eye and target, and this link has no ${name}.`);
  const numbers = text.split(',').map((part) => (part.trim() ? Number(part) : NaN));
  if (numbers.length !== 3 || !numbers.every((meters) => Math.abs(meters) <= METERS_MAX)) {
    throw new Refusal(`${name} must be a point on the map as x,y,z in metres, such as 1500,1500,40, not "${text}".`);
  }
  const [x, y, z] = numbers;
  return { x, y, z };
}

function parseCell(text: string): number {
  if (/^0x[\da-f]{1,8}$/i.test(text.trim())) return Number(text);
  throw new Refusal(`cell must be an id such as 0xA9B40100, not "${text}".`);
}

export function parseViewpoint(query: URLSearchParams): Viewpoint | undefined {
  if (!['eye', 'target', 'cell'].some((name) => query.has(name))) return undefined;
  const eye = parsePoint('eye', query.get('eye'));
  const target = parsePoint('target', query.get('target'));
  if (eye.x === target.x && eye.y === target.y && eye.z === target.z) {
    throw new Refusal('eye and target are the same point. Move one, to give the view a direction.');
  }
  const cell = query.get('cell');
  return { eye, target, cell: cell === null ? undefined : parseCell(cell) };
}

/** A link for someone else, so it has the invite and not the name. */
export function linkToViewpoint(
  pageUrl: string,
  { eye, target, cell }: Viewpoint,
  invite?: string,
  world?: string,
): string {
  const format = ({ x, y, z }: Point): string => [x, y, z].map((meters) => Number(meters.toFixed(2))).join(',');
  const parts = [`eye=${format(eye)}`, `target=${format(target)}`];
  if (cell !== undefined && isIndoors(cell)) parts.push(`cell=${formatId(cell)}`);
  if (world) parts.push(`world=${encodeURIComponent(world)}`);
  if (invite) parts.push(`invite=${encodeURIComponent(invite)}`);
  return new URL(`?${parts.join('&')}`, pageUrl).href;
}
