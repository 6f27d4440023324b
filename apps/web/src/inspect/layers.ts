import type { Session } from '@portalspace/client';
import type { Sketch } from '@portalspace/frame';
import { type EntityReport, INSPECTED_METERS, type Outlines } from '@portalspace/protocol';
import { add, type Position, subtract } from '@portalspace/space';
import { vectorOf } from '../cameras/rays.ts';
import type { Rig } from '../cameras/rig.ts';
import { drawCells, drawEntityColliders, drawFixedColliders, drawPortals, SOLID_METERS } from './collision.ts';
import { type Ask, repeat } from './link.ts';
import { drawBody, drawNavmesh, drawPath, drawTrigger } from './outlines.ts';
import { type Ink, Pen } from './pen.ts';

/** In the order in which they are drawn. */
export const LAYERS = {
  navmesh: {
    label: 'Navmesh',
    color: '#35b8ff',
    pixels: 1.3,
    opacity: 0.5,
    fillOpacity: 0.3,
    hiddenShare: 0,
    reachMeters: 45,
  },
  colliders: {
    label: 'Colliders',
    color: '#6dff8f',
    pixels: 1.6,
    opacity: 0.85,
    hiddenShare: 0,
    reachMeters: SOLID_METERS,
  },
  // A room's box lies inside its walls, so it is nearly always hidden.
  cells: { label: 'Cells', color: '#b79bff', hiddenShare: 0.5, reachMeters: 25 },
  portals: {
    label: 'Portals',
    color: '#ff6fd8',
    pixels: 3,
    fillOpacity: 0.3,
    hiddenShare: 0.08,
    reachMeters: SOLID_METERS,
  },
  triggers: { label: 'Triggers', color: '#ff6b5e', fillOpacity: 0.12, reachMeters: 4 * INSPECTED_METERS },
  bodies: { label: 'Bodies', color: '#ffa030', pixels: 2.8, reachMeters: INSPECTED_METERS },
  paths: { label: 'Paths', color: '#fff04a', pixels: 3.5, hiddenShare: 0.4, reachMeters: 4 * INSPECTED_METERS },
} satisfies Record<string, Ink & { label: string }>;
export type Layer = keyof typeof LAYERS;

const SERVER_LAYERS: Layer[] = ['triggers', 'bodies', 'paths'];
const ASLEEP_BODIES: Ink = { ...LAYERS.bodies, color: '#d9c3a3' };
const SELECTION: Ink = { color: '#ffffff', pixels: 3, hiddenShare: 0.45, reachMeters: 1000 };

const OUTLINES_PAUSE_MS = 100;
const FIXED_PAUSE_MS = 1000;

/** Keeps the sketches of the layers that are on. */
export class Layers {
  readonly shown: Set<Layer>;
  /** The entity to draw a box around. */
  selected: EntityReport | undefined;
  /** By layer: why it is not all there. */
  readonly problems = new Map<Layer, string>();
  readonly #session: Session;
  readonly #rig: Rig;
  readonly #ask: Ask;
  readonly #sketches = new Map<Layer, Sketch[]>();

  constructor({ session, rig }: { session: Session; rig: Rig }, ask: Ask, shown: Set<Layer>, signal: AbortSignal) {
    this.#session = session;
    this.#rig = rig;
    this.#ask = ask;
    this.shown = shown;
    void repeat(OUTLINES_PAUSE_MS, () => this.#fetchOutlines(), signal);
    void repeat(FIXED_PAUSE_MS, () => this.#fetchNavmesh(), signal);
    void repeat(FIXED_PAUSE_MS, async () => this.#drawFixed(), signal);
  }

  toggle(layer: Layer): void {
    if (!this.shown.delete(layer)) this.shown.add(layer);
    this.#sketches.delete(layer);
    this.problems.delete(layer);
    this.#drawFixed();
  }

  /** For the next frame. */
  sketch(): Sketch[] {
    const { space, entities } = this.#session;
    const layers = (Object.keys(LAYERS) as Layer[]).filter((layer) => this.shown.has(layer));
    const [moving, selection] = [this.#newPen(), this.#newPen()];
    if (this.shown.has('colliders')) drawEntityColliders(moving, space, entities.values(), this.#eye);
    const { id = 0, corners, position } = this.selected ?? {};
    if (corners && position) {
      // The report is a moment old, and the box goes with the entity as it is drawn.
      const moved = subtract(vectorOf(entities.get(id)?.position ?? position), vectorOf(position));
      selection.box(corners.map((corner) => add(corner, moved)));
    } else if (position) selection.sphere(vectorOf(position), 0.5);
    return [
      ...layers.flatMap((layer) => [
        ...(this.#sketches.get(layer) ?? []),
        ...(layer === 'colliders' ? moving.finish(LAYERS.colliders) : []),
      ]),
      ...selection.finish(SELECTION),
    ];
  }

  get #eye(): Position {
    return this.#rig.shot.eye;
  }

  #newPen(): Pen {
    return new Pen(vectorOf(this.#eye));
  }

  #draw(layer: Layer, draw: (pen: Pen) => void, leftOut = 0): void {
    if (!this.shown.has(layer)) return;
    const pen = this.#newPen();
    draw(pen);
    this.#sketches.set(layer, pen.finish(LAYERS[layer]));
    if (pen.isFull || leftOut > 0) this.problems.set(layer, 'There is too much to draw, so the furthest is left out.');
    else this.problems.delete(layer);
  }

  #drawFixed(): void {
    const { space } = this.#session;
    this.#draw('colliders', (pen) => drawFixedColliders(pen, space, this.#eye));
    this.#draw('cells', (pen) => drawCells(pen, space, this.#eye));
    this.#draw('portals', (pen) => drawPortals(pen, space, this.#eye));
  }

  async #fetch<Answer>(path: string, wanted: Layer[]): Promise<Answer | undefined> {
    const layers = wanted.filter((layer) => this.shown.has(layer));
    if (layers.length === 0) return undefined;
    return this.#ask<Answer>(path, { ...this.#eye, layers: layers.join() }).catch((error: Error) => {
      for (const layer of layers) this.problems.set(layer, error.message);
      return undefined;
    });
  }

  async #fetchNavmesh(): Promise<void> {
    const answer = await this.#fetch<{ triangles: number[] }>('navmesh', ['navmesh']);
    if (answer) this.#draw('navmesh', (pen) => drawNavmesh(pen, answer.triangles));
  }

  async #fetchOutlines(): Promise<void> {
    const { bodies, paths, triggers } = (await this.#fetch<Outlines>('outlines', SERVER_LAYERS)) ?? {};
    const drawAll = <Row>(
      layer: Layer,
      page: { rows: Row[]; count: number },
      draw: (pen: Pen, row: Row) => void,
    ): void => this.#draw(layer, (pen) => page.rows.forEach((row) => draw(pen, row)), page.count - page.rows.length);
    if (paths) drawAll('paths', paths, drawPath);
    if (triggers) drawAll('triggers', triggers, drawTrigger);
    if (!bodies) return;
    const asleep = this.#newPen();
    drawAll('bodies', bodies, (pen, body) => drawBody(body.isAwake ? pen : asleep, body));
    this.#sketches.get('bodies')?.push(...asleep.finish(ASLEEP_BODIES));
  }
}
