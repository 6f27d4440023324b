// Plates move every frame, so they are a pool of plain elements rather than part of the Preact tree.
import type { ClientEntity } from '@portalspace/client';
import { type CollisionSpace, sweepSphere } from '@portalspace/physics';
import { clamp, type Point, type Position } from '@portalspace/world';
import { metersBetween } from '../cameras/camera.ts';
import type { WorldView } from '../view/world-view.ts';

/** In a crowd only the nearest are named; more could not be read, and each costs a ray. */
export const PLATES_MAX = 24;
const RANGE_METERS = 48;
const FADE_METERS = 12;
const FACE_HEIGHT_METERS = 1.55;
const PLATE_HEIGHT_METERS = 2;

export interface Plate {
  name: string;
  /** CSS pixels. */
  x: number;
  y: number;
  meters: number;
}

export interface PlateScene {
  eye: Position;
  space: CollisionSpace;
  view: Pick<WorldView, 'project'>;
  /** Of the canvas, in CSS pixels. */
  size: { clientWidth: number; clientHeight: number };
}

const above = ({ position: { x, y, z }, scale }: ClientEntity, meters: number): Point => ({
  x,
  y,
  z: z + meters * scale,
});

/** Nearest first. */
export function choosePlates(entities: Iterable<ClientEntity>, { eye, space, view, size }: PlateScene): Plate[] {
  const { clientWidth: width, clientHeight: height } = size;
  const near: (Plate & { entity: ClientEntity })[] = [];
  for (const entity of entities) {
    const meters = metersBetween(eye, entity.position);
    const spot = entity.name && meters < RANGE_METERS && view.project(above(entity, PLATE_HEIGHT_METERS));
    if (!spot || spot.x < 0 || spot.x > width || spot.y < 0 || spot.y > height) continue;
    near.push({ entity, name: entity.name, x: spot.x, y: spot.y, meters });
  }
  return near
    .toSorted((a, b) => a.meters - b.meters)
    .slice(0, PLATES_MAX)
    .filter(({ entity }) => sweepSphere(space, eye, above(entity, FACE_HEIGHT_METERS), 0).fraction === 1);
}

export function showPlates(layer: HTMLElement, plates: readonly Plate[]): void {
  while (layer.childElementCount < plates.length) {
    layer.append(Object.assign(document.createElement('span'), { className: 'plate', dir: 'auto' }));
  }
  for (const [index, element] of [...(layer.children as HTMLCollectionOf<HTMLElement>)].entries()) {
    const plate = plates.at(index);
    element.hidden = !plate;
    const name = plate?.name ?? '';
    if (element.textContent !== name) element.textContent = name;
    if (!plate) continue;
    const size = clamp(1.1 - plate.meters / 100, 0.75, 1);
    element.style.transform = `translate(${plate.x}px, ${plate.y}px) translate(-50%, -100%) scale(${size})`;
    element.style.opacity = String(Math.min(1, (RANGE_METERS - plate.meters) / FADE_METERS));
    element.style.zIndex = String(PLATES_MAX - index);
  }
}
