import type { ClientEntity } from '@portalspace/client';
import { clamp } from '@portalspace/space';
import { metersBetween } from '../cameras/camera.ts';
import { raised, seesEntity } from '../sight.ts';
import { cssColor } from './colors.ts';
import { type Box, overlap } from './free-space.ts';
import { boxAbove, createSign, fillLayer, heightOf, setText, type SignScene, topOf } from './signs.ts';

/** In a crowd only the nearest are named; more could not be read, and each costs a ray. */
export const PLATES_MAX = 24;
/** Room for two other plates. */
const LIFT_PIXELS_MAX = 60;
const RANGE_METERS = 48;
const FADE_METERS = 12;
/** As a share of the entity's height. */
const FACE_HEIGHT = 0.85;
const HEADROOM_METERS = 0.2;

export interface Plate {
  name: string;
  color?: number;
  /** From 0 to 1. */
  bar?: number;
  /** CSS pixels. */
  x: number;
  y: number;
  meters: number;
}

/** Nearest first. `inSight` has, by entity, the answers of recent rays, and gains those of new ones. */
export function choosePlates(
  entities: Iterable<ClientEntity>,
  scene: SignScene,
  inSight = new Map<number, boolean>(),
): Plate[] {
  const { eye, space, view, size } = scene;
  const { clientWidth: width, clientHeight: height } = size;
  const near: (Plate & { entity: ClientEntity })[] = [];
  for (const entity of entities) {
    const { hidden, text: name = entity.name, color, bar } = entity.look?.plate ?? {};
    if (hidden || (!name && bar === undefined)) continue;
    const meters = metersBetween(eye, entity.position);
    const spot = meters < RANGE_METERS && view.project(raised(topOf(scene, entity), HEADROOM_METERS));
    if (!spot || spot.x < 0 || spot.x > width || spot.y < 0 || spot.y > height) continue;
    near.push({ entity, name, color, bar, x: spot.x, y: spot.y, meters });
  }
  return near
    .toSorted((a, b) => a.meters - b.meters)
    .slice(0, PLATES_MAX)
    .filter(({ entity }) => {
      const isSeen = inSight.get(entity.id) ?? seesEntity(space, eye, entity, FACE_HEIGHT * heightOf(scene, entity));
      inSight.set(entity.id, isSeen);
      return isSeen;
    });
}

/** The box, lifted over the nearer plates that it meets. Nothing if that takes it too far from its owner. */
function stack(wanted: Box, nearer: readonly Box[]): Box | undefined {
  for (let box = wanted; wanted.y - box.y <= LIFT_PIXELS_MAX;) {
    const met = nearer.find((other) => overlap(box, other));
    if (!met) return box;
    box = { ...box, y: met.y - box.height - 1 };
  }
  return undefined;
}

/** `plates` are nearest first. One that would lie under something that is `taken` is not shown. */
export function showPlates(layer: HTMLElement, plates: readonly Plate[], taken: readonly Box[]): void {
  const signs = fillLayer(layer, plates.length, () => createSign('plate', 'name', 'meter'));
  signs.forEach(({ children }, index) => {
    const [label, meter] = children as HTMLCollectionOf<HTMLElement>;
    setText(label, plates[index].name);
    meter.toggleAttribute('hidden', plates[index].bar === undefined);
  });
  const sizes = plates.map(({ meters }) => clamp(1.1 - meters / 100, 0.75, 1));
  const wanted = signs.map((sign, index) => boxAbove(sign, plates[index], sizes[index]));
  const shown: Box[] = [];
  signs.forEach(({ style }, index) => {
    const { color, bar, x, meters } = plates[index];
    const box = stack(wanted[index], shown);
    const isShown = box && !taken.some((other) => overlap(box, other));
    style.opacity = String(isShown ? Math.min(1, (RANGE_METERS - meters) / FADE_METERS) : 0);
    if (isShown) shown.push(box);
    const { y, height } = box ?? wanted[index];
    style.setProperty('--fraction', String(bar ?? 0));
    style.setProperty('--accent', cssColor(color));
    style.transform = `translate(${x}px, ${y + height}px) translate(-50%, -100%) scale(${sizes[index]})`;
  });
}
