import type { Actions } from './actions.ts';
import { freshKeys, layOut, roundTo } from './arranging.ts';
import type { Bounds } from './bounds.ts';
import { type Handle, snapSpot, startDrag } from './drags.ts';
import type { BuildParts } from './gate.ts';
import type { Ghosts } from './ghosts.ts';
import type { Link } from './link.ts';
import type { Desk, Load, Pixel, Thing } from './state.ts';
import { startStroke } from './strokes.ts';
import type { BuildTool, Gesture } from './tool.ts';
import { pointOn } from '../cameras/rays.ts';
import { type Surfaces, withoutEntities } from './surfaces.ts';

export interface HandParts extends BuildParts {
  desk: Desk;
  link: Link;
  surfaces: Surfaces;
  bounds: Bounds;
  ghosts: Ghosts;
  actions: Actions;
  tools: ReadonlyMap<string, BuildTool>;
}

const CLICK_PIXELS_MAX = 4;
const DEGREES_PER_PIXEL = 0.2;

/** The main button of the pointer, while building. The others still belong to the camera. */
export class Hand {
  readonly #parts: HandParts;
  /** Absent while it is over a panel. */
  #pointer: Pixel | undefined;
  #press: { start: Pixel; moved: boolean; gesture: Gesture } | undefined;

  constructor(parts: HandParts, signal: AbortSignal) {
    this.#parts = parts;
    // They run before the page's own listeners, which would look around or lock the pointer.
    const options = { signal, capture: true };
    addEventListener('pointerdown', (event) => this.#onDown(event), options);
    addEventListener('pointermove', (event) => this.#onMove(event), options);
    addEventListener('pointerup', (event) => this.#onUp(event), options);
    for (const type of ['pointercancel', 'blur']) addEventListener(type, () => this.cancel(), { signal });
  }

  /** Returns whether there was anything to cancel. */
  cancel(): boolean {
    const wasPressed = this.#press !== undefined;
    this.#press = undefined;
    Object.assign(this.#parts.desk.sketch, { draft: [], marquee: undefined });
    return wasPressed;
  }

  /** Call each frame, since the camera moves too. */
  update(): void {
    const { desk, surfaces, bounds, canvas } = this.#parts;
    const { state, sketch } = desk;
    const pointer = this.#pointer;
    const tool = this.#parts.tools.get(state.tool);
    if (this.#press && pointer) this.#press.gesture.follow?.(pointer, this.#press.moved);
    tool?.update?.(pointer);
    if (tool) canvas.style.cursor = '';
    if (tool ?? this.#press) return;
    const picks = pointer && !state.load && state.tool !== 'terrain';
    sketch.hovered = picks
      ? bounds.pick(surfaces.rayThrough(pointer), state.things.values())?.placement.key
      : undefined;
    sketch.draft = pointer && state.load ? this.#layOut(state.load, pointer) : [];
    sketch.brushAt = pointer && state.tool === 'terrain' ? this.#terrainUnder(pointer) : undefined;
    canvas.style.cursor = sketch.hovered ? 'grab' : picks ? '' : 'crosshair';
  }

  #isOverWorld({ target }: Event): boolean {
    return target === this.#parts.canvas || (target instanceof Element && target.closest('.gizmos') !== null);
  }

  #onDown(event: PointerEvent): void {
    if (event.button !== 0 || !event.isPrimary || !this.#isOverWorld(event)) return;
    event.stopPropagation();
    // A field that is being typed in is saved before the selection changes.
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
    const start = (this.#pointer = { x: event.clientX, y: event.clientY });
    this.cancel();
    this.update();
    this.#parts.canvas.setPointerCapture(event.pointerId);
    this.#press = { start, moved: false, gesture: this.#begin(event, start) };
  }

  #onMove(event: PointerEvent): void {
    const press = this.#press;
    const pointer = { x: event.clientX, y: event.clientY };
    this.#pointer = press || this.#isOverWorld(event) ? pointer : undefined;
    if (press) press.moved ||= Math.hypot(pointer.x - press.start.x, pointer.y - press.start.y) > CLICK_PIXELS_MAX;
  }

  #onUp(event: PointerEvent): void {
    const press = this.#press;
    if (!press || !event.isPrimary) return;
    if (press.moved) this.update();
    press.gesture.finish?.(press.moved);
    this.cancel();
  }

  #begin({ target, shiftKey }: PointerEvent, start: Pixel): Gesture {
    const { desk, actions } = this.#parts;
    const { tool, load, selection } = desk.state;
    const own = this.#parts.tools.get(tool);
    if (own) return own.press?.(start) ?? this.#look(start, () => own.click?.(start, shiftKey));
    if (tool === 'terrain') return this.#paint(start);
    if (load) return this.#look(start, () => this.#putDown(load, start, shiftKey));
    const { handle, key = desk.sketch.hovered } =
      (target as Element).closest<SVGElement>('[data-handle], [data-key]')?.dataset ?? {};
    if (handle) return this.#drag(handle as Handle, start);
    if (shiftKey) return this.#sweep(start, key);
    if (key === undefined) return this.#look(start, () => desk.set({ selection: [] }));
    actions.select(selection.includes(key) ? selection : [key]);
    return this.#drag('body', start, () => actions.select([key]));
  }

  #look(start: Pixel, onClick: () => void): Gesture {
    let last = start;
    return {
      follow: (pointer, moved) => {
        if (!moved) return;
        this.#parts.rig.camera.look((pointer.x - last.x) * DEGREES_PER_PIXEL, (last.y - pointer.y) * DEGREES_PER_PIXEL);
        last = pointer;
      },
      finish: (moved) => moved || onClick(),
    };
  }

  #drag(handle: Handle, start: Pixel, onClick?: () => void): Gesture {
    const { desk, session, ghosts, actions } = this.#parts;
    const things = desk.selected();
    if (things.length === 0) return {};
    const space = withoutEntities(session.space, ghosts.entitiesOf(things, session.entities.values()));
    const drag = startDrag({ ...this.#parts, space, things, start }, handle);
    return {
      follow: (pointer, moved) => moved && (desk.sketch.draft = drag(pointer) ?? desk.sketch.draft),
      finish(moved) {
        if (moved) void actions.commit(desk.sketch.draft.map((after, index) => ({ before: things[index], after })));
        else onClick?.();
      },
    };
  }

  /** A drag adds all within a rectangle to the selection. A click adds one, or takes it out. */
  #sweep(start: Pixel, key: string | undefined): Gesture {
    const { desk, view, surfaces, actions } = this.#parts;
    const isSwept = ({ placement }: Thing): boolean => {
      const at = view.project(surfaces.positionOf(placement.position));
      const [from, to] = desk.sketch.marquee ?? [start, start];
      return at !== undefined && (at.x - from.x) * (at.x - to.x) <= 0 && (at.y - from.y) * (at.y - to.y) <= 0;
    };
    return {
      follow: (pointer, moved) => moved && (desk.sketch.marquee = [start, pointer]),
      finish(moved) {
        const keys = new Set(desk.state.selection);
        if (moved) for (const [swept, thing] of desk.state.things) if (isSwept(thing)) keys.add(swept);
        if (!moved && key !== undefined && !keys.delete(key)) keys.add(key);
        actions.select([...keys]);
      },
    };
  }

  #paint(start: Pixel): Gesture {
    const { desk, link, rig } = this.#parts;
    const { sketch } = desk;
    if (!sketch.brushAt) return this.#look(start, () => undefined);
    const stroke = startStroke(link, desk.state, sketch.brushAt);
    let aimed = JSON.stringify([start, rig.shot]);
    return {
      follow: (pointer) => {
        // Ground that rises comes towards the camera, and a brush that is held still must not go with it.
        const before = aimed;
        aimed = JSON.stringify([pointer, rig.shot]);
        if (aimed !== before) sketch.brushAt = this.#terrainUnder(pointer) ?? sketch.brushAt;
        if (sketch.brushAt) stroke(sketch.brushAt);
      },
    };
  }

  #putDown(load: Load, pointer: Pixel, keepsHolding: boolean): void {
    const { actions, desk } = this.#parts;
    const things = this.#layOut(load, pointer);
    if (things.length === 0) return desk.refuse('There is nothing there to put it on.');
    void actions.commit(things.map((after) => ({ after })));
    if (!keepsHolding) actions.select(things.map(({ placement }) => placement.key));
  }

  #layOut(load: Load, pointer: Pixel): Thing[] {
    const { surfaces, session } = this.#parts;
    const under = surfaces.spotUnder(surfaces.rayThrough(pointer));
    if (!under) return [];
    const archetypes = load.pieces.map(({ piece }) => piece.archetype);
    const spot = snapSpot({ ...this.#parts, space: session.space }, under, archetypes);
    // In a doorway, it faces through it whichever way is nearer to how it is held.
    const turn = spot.heading === undefined ? load.heading : spot.heading - (load.pieces[0].piece.offset.heading ?? 0);
    const heading = turn + roundTo(load.heading - turn, 180);
    return layOut(surfaces, { ...load, heading }, spot, freshKeys(load));
  }

  #terrainUnder(pointer: Pixel): Desk['sketch']['brushAt'] {
    const { surfaces } = this.#parts;
    const ray = surfaces.rayThrough(pointer);
    const meters = surfaces.metersToTerrain(ray);
    return meters === undefined ? undefined : pointOn(ray, meters);
  }
}
