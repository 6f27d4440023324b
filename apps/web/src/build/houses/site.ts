// Choosing, putting down and moving buildings in the world.
import {
  type BuildingPlan,
  faultInPlan,
  FLOOR_LIFT_METERS,
  footprintOf,
  PLAN_CELL_METERS,
  type PlanFault,
  siteOfSaved,
  type SavedBuilding,
} from '@portalspace/plans';
import { chunkAt, metersFromPad, type Point, rotate, rotationOfHeading } from '@portalspace/space';
import { pointOn } from '../../cameras/rays.ts';
import { GRID, randomId, roundTo } from '../arranging.ts';
import type { Pixel } from '../state.ts';
import type { Gesture, ToolParts } from '../tool.ts';
import { WorkList } from '../work-list.ts';
import { tidied } from './drawing.ts';

/** Eaves and doorsteps reach this far beyond a footprint. */
const PICK_METERS = 1.2;

export class BuildingSite {
  readonly buildings: WorkList<SavedBuilding>;
  selectedKey: string | undefined;
  hoveredKey: string | undefined;
  /** What the next click puts down. */
  held: SavedBuilding | undefined;
  /** Where the held or the dragged building would stand now. */
  ghost: SavedBuilding | undefined;
  /** The selected building with a plan that is not yet sound, which stays on this page. */
  draft: { building: SavedBuilding; fault: PlanFault } | undefined;
  readonly #parts: ToolParts;
  #isDragging = false;

  constructor(parts: ToolParts, signal: AbortSignal) {
    this.#parts = parts;
    this.buildings = new WorkList(parts, 'building', signal);
  }

  get selected(): SavedBuilding | undefined {
    const saved = this.buildings.get(this.selectedKey ?? '');
    return saved && (this.draft?.building ?? saved);
  }

  select(key: string | undefined): void {
    if (key !== this.selectedKey) this.draft = undefined;
    [this.selectedKey, this.held] = [key, undefined];
    this.#parts.desk.set({});
  }

  hold(building: SavedBuilding): void {
    this.select(undefined);
    this.held = { ...building, slot: undefined };
  }

  update(pointer: Pixel | undefined): void {
    const at = this.selected?.position;
    this.buildings.followCamera(at ? [chunkAt(at.x, at.y)] : []);
    // A drag that is cancelled never finishes.
    if (!this.#isDragging) this.ghost = this.held && pointer && this.#heldAt(this.held, pointer);
    this.#isDragging = false;
    this.hoveredKey = pointer && !this.ghost ? this.#pick(pointer) : undefined;
  }

  press(start: Pixel): Gesture | undefined {
    const [key, building] = [this.selectedKey, this.selected];
    const from = building && key === this.#pick(start) ? this.#onLevelOf(building, start) : undefined;
    if (!building || !from) return undefined;
    return {
      follow: (pointer, moved) => {
        const to = moved ? this.#onLevelOf(building, pointer) : undefined;
        const { x, y } = building.position;
        this.#isDragging = true;
        if (to) this.ghost = this.#standing(building, { x: x + to.x - from.x, y: y + to.y - from.y, z: from.z }, true);
      },
      finish: (moved) => moved && this.ghost && this.change(this.ghost),
    };
  }

  click(pointer: Pixel, keepsHolding: boolean): void {
    if (!this.held) return this.select(this.#pick(pointer));
    const building = this.#heldAt(this.held, pointer);
    if (!building) return this.#parts.desk.refuse('There is nothing there to put it on.');
    const key = randomId();
    this.#save(key, building);
    if (!keepsHolding) this.select(key);
  }

  /** Turns what is held, or else what is selected. */
  turn(degrees: number): void {
    const building = this.held ?? this.selected;
    if (!building) return;
    const turned = {
      ...building,
      position: { ...building.position, heading: ((building.position.heading ?? 0) + degrees + 360) % 360 },
    };
    if (this.held) this.held = turned;
    else this.change(turned);
  }

  /** Saves the selected building, or keeps it as a draft if its plan is faulty. */
  change(building: SavedBuilding): void {
    const fault = faultInPlan(building.plan);
    this.draft = fault && { building, fault };
    if (fault) this.#parts.desk.set({});
    else this.#save(this.selectedKey!, building);
  }

  /** Takes a plan that has been drawn on. What was there before stays where it is, however the grid has grown. */
  redraw(drawn: BuildingPlan): void {
    const { plan, east, north } = tidied(drawn);
    const { position, ...rest } = this.selected!;
    const [x, y] = rotate(rotationOfHeading(position.heading ?? 0), [
      east * PLAN_CELL_METERS,
      north * PLAN_CELL_METERS,
      0,
    ]);
    this.change({ ...rest, plan, position: { ...position, x: position.x + x, y: position.y + y } });
  }

  /** Goes back to what was last saved. Returns whether there was a draft. */
  dropDraft(): boolean {
    const had = this.draft !== undefined;
    this.draft = undefined;
    this.#parts.desk.set({});
    return had;
  }

  remove(): void {
    if (this.selected) this.#save(this.selectedKey!, undefined);
    this.dropDraft();
  }

  #save(key: string, building: SavedBuilding | undefined): void {
    void this.buildings.save(key, building).then((refusal) => this.#parts.link.report(refusal));
  }

  #pick(pointer: Pixel): string | undefined {
    const ray = this.#parts.surfaces.rayThrough(pointer);
    const meters = this.#parts.surfaces.metersToSurface(ray);
    if (meters === Infinity) return undefined;
    const { x, y } = pointOn(ray, meters);
    const gaps = this.buildings.all.map(([key, building]) => ({
      key,
      gap: metersFromPad(footprintOf(siteOfSaved(building)), x, y),
    }));
    return gaps.filter(({ gap }) => gap < PICK_METERS).toSorted((a, b) => a.gap - b.gap)[0]?.key;
  }

  /** Where the pointer meets the plane of a building's floor. */
  #onLevelOf({ position: { z = 0 } }: SavedBuilding, pointer: Pixel): Point | undefined {
    const ray = this.#parts.surfaces.rayThrough(pointer);
    const meters = (z - ray.from.z) / ray.along[2];
    return meters > 0 && meters < 500 ? pointOn(ray, meters) : undefined;
  }

  #heldAt(building: SavedBuilding, pointer: Pixel): SavedBuilding | undefined {
    const { surfaces } = this.#parts;
    const spot = surfaces.spotUnder(surfaces.rayThrough(pointer));
    const under = spot && surfaces.positionOf(spot);
    return under && this.#standing(building, { ...under, z: under.z + FLOOR_LIFT_METERS }, false);
  }

  #standing(building: SavedBuilding, at: Point, findsGround: boolean): SavedBuilding {
    const { surfaces, desk } = this.#parts;
    const [x, y] = [at.x, at.y].map((meters) => roundTo(meters, desk.state.snapsToGrid ? GRID.meters : 0.01));
    const ground = findsGround && desk.state.snapsToGround ? surfaces.groundAt(x, y) : undefined;
    const z = roundTo(ground === undefined ? at.z : ground + FLOOR_LIFT_METERS, 0.01);
    return { ...building, position: { ...building.position, x, y, z } };
  }
}
