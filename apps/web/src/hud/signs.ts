// Plates, markers and floaters move every frame, so they are plain elements rather than part of the Preact tree.
import type { ClientEntity } from '@portalspace/client';
import type { CollisionSpace } from '@portalspace/mover';
import type { Point, Position } from '@portalspace/space';
import { raised } from '../sight.ts';
import type { WorldView } from '../view/world-view.ts';
import type { Box } from './free-space.ts';

/** What placing a sign over the world needs to know. */
export interface SignScene {
  eye: Position;
  space: CollisionSpace;
  view: Pick<WorldView, 'project' | 'heightOf'>;
  /** Of the canvas, in CSS pixels. */
  size: { clientWidth: number; clientHeight: number };
}

/** Of their height, for someone in a vehicle. */
const SEATED_SHARE = 0.65;
/** For a model that is not there yet. */
const USUAL_HEIGHT_METERS = 1.8;

export const heightOf = ({ view }: SignScene, { id, scale, ride }: ClientEntity): number =>
  (ride ? SEATED_SHARE : 1) * (view.heightOf(id) ?? USUAL_HEIGHT_METERS * scale);

export const topOf = (scene: SignScene, entity: ClientEntity): Point =>
  raised(entity.position, heightOf(scene, entity));

/** A `span` with a `span` inside it for each further class. */
export function createSign(className: string, ...parts: string[]): HTMLElement {
  const sign = Object.assign(document.createElement('span'), { className, dir: 'auto' });
  sign.append(...parts.map((part) => createSign(part)));
  return sign;
}

/** Asking a sign for its size has the page's styles worked out again, so it is asked only when that may have changed. */
const sizes = new WeakMap<Element, { width: number; height: number }>();
let resizes: ResizeObserver | undefined;

/** Makes the layer hold exactly `count` signs, keeping those that it has. */
export function fillLayer(layer: HTMLElement, count: number, create: () => HTMLElement): HTMLElement[] {
  resizes ??= new ResizeObserver((entries) => entries.forEach(({ target }) => sizes.delete(target)));
  while (layer.childElementCount < count) resizes.observe(layer.appendChild(create()));
  while (layer.childElementCount > count) resizes.unobserve(layer.removeChild(layer.lastElementChild!));
  return [...layer.children] as HTMLElement[];
}

/** Setting the same text again would still lay the page out. */
export function setText(element: Element, text: string): void {
  if (element.textContent === text) return;
  element.textContent = text;
  for (const sign of [element, element.parentElement!]) sizes.delete(sign);
}

/** Where a sign would be if it stood on a spot. Ask for all signs together: after a change, it lays the page out. */
export function boxAbove(sign: HTMLElement, spot: { x: number; y: number }, scale = 1): Box {
  const size = sizes.get(sign) ?? { width: sign.offsetWidth, height: sign.offsetHeight };
  sizes.set(sign, size);
  const [width, height] = [scale * size.width, scale * size.height];
  return { x: spot.x - width / 2, y: spot.y - height, width, height };
}
