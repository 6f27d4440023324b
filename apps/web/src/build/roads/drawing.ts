// What the road tool does: drawing a new spline, and changing or removing the roads that are there.
import {
  type BuiltRoad,
  chunkAt,
  type ChunkKey,
  metersBetween,
  nearestOnLine,
  type Point,
  ROAD_LIMITS,
  splineThrough,
  type Spot,
} from '@portalspace/space';
import { pointOn } from '../../cameras/rays.ts';
import { randomId } from '../arranging.ts';
import type { Pixel } from '../state.ts';
import type { Gesture, ToolParts } from '../tool.ts';
import { WorkList } from '../work-list.ts';

const LINE_STEP_METERS = 8;
/** How near the pointer must be to a point, and to a road's edge. */
const GRAB = { pixels: 14, meters: 2 };

const toCentimetres = (meters: number): number => Math.round(100 * meters) / 100;

export class RoadDrawing {
  readonly roads: WorkList<BuiltRoad>;
  mode: 'draw' | 'remove' = 'draw';
  /** Of the next road. */
  width = 8;
  /** The points of a road that is not yet finished. */
  draft: Point[] = [];
  /** The ground under the pointer. */
  cursor: Point | undefined;
  selectedKey: string | undefined;
  /** The selected road as it would be if the drag ended now. */
  #dragged: BuiltRoad | undefined;
  readonly #parts: ToolParts;
  readonly #lines = new WeakMap<BuiltRoad, Point[]>();
  /** The points of drafts that lie on builders' roads. */
  readonly #joins = new WeakSet<Point>();

  constructor(parts: ToolParts, signal: AbortSignal) {
    this.#parts = parts;
    this.roads = new WorkList(parts, 'road', signal);
  }

  get selected(): BuiltRoad | undefined {
    return this.#dragged ?? this.roads.get(this.selectedKey ?? '');
  }

  /** The key of the entry under the pointer. Removed roads count only while removing. */
  get hoveredKey(): string | undefined {
    const { cursor } = this;
    const isUnder = (road: BuiltRoad): boolean =>
      (road.removes === undefined || this.mode === 'remove') &&
      nearestOnLine(this.lineOf(road), cursor!).meters < (road.width ?? 8) / 2 + GRAB.meters;
    return cursor && this.roads.all.find(([, road]) => isUnder(road))?.[0];
  }

  /** Its heights mean nothing. */
  lineOf(road: BuiltRoad): Point[] {
    const spots = road.points.map(([x, y]) => ({ x, y }));
    if (!this.#lines.has(road)) this.#lines.set(road, spots.length > 1 ? splineThrough(spots, LINE_STEP_METERS) : []);
    return this.#lines.get(road)!;
  }

  onGround({ x, y }: Spot): Point {
    return { x, y, z: this.#parts.surfaces.groundAt(x, y) ?? this.cursor?.z ?? 0 };
  }

  update(pointer: Pixel | undefined): void {
    this.roads.followCamera(this.#chunksToList());
    this.cursor = pointer && this.#groundUnder(pointer);
  }

  setMode(mode: RoadDrawing['mode']): void {
    this.stop();
    this.mode = mode;
  }

  /** Drags a point of the selected road. */
  press(pointer: Pixel): Gesture | undefined {
    const { selected, selectedKey } = this;
    const index = selected?.points.findIndex(([x, y]) => this.#isAt(this.onGround({ x, y }), pointer)) ?? -1;
    if (!selected || index < 0) return undefined;
    return {
      follow: (at, moved) => {
        const point = moved ? this.#groundUnder(at) : undefined;
        if (point)
          this.#dragged = {
            ...selected,
            points: selected.points.with(index, savedPoint(point, selected.points[index].length > 2)),
          };
      },
      finish: () => {
        if (this.#dragged) this.#save(selectedKey!, this.#dragged);
        this.#dragged = undefined;
      },
    };
  }

  click(pointer: Pixel, shift: boolean): void {
    const point = (this.cursor = this.#groundUnder(pointer));
    if (!point) return;
    const [key, last] = [this.hoveredKey, this.draft.at(-1)];
    if (this.mode === 'remove') {
      if (key) this.#save(key, undefined);
      else this.#save(randomId(), { removes: 'nearest', points: [savedPoint(point, false)] });
    } else if (last && (this.#isAt(last, pointer) || metersBetween(last, point) < ROAD_LIMITS.legMetersMin))
      this.finish();
    else if (!last && key && !shift) this.selectedKey = key;
    else {
      this.selectedKey = undefined;
      this.draft.push(point);
      if (key) this.#joins.add(point);
    }
    this.#parts.desk.set({});
  }

  /** Builds the draft. Its ends, and its points on builders' roads, keep their heights. If it is refused it stays. */
  finish(): boolean {
    const { draft } = this;
    if (draft.length < 2) return false;
    const points = draft.map((point, at) =>
      savedPoint(point, at === 0 || at === draft.length - 1 || this.#joins.has(point)),
    );
    this.draft = [];
    this.#save(randomId(), { points, width: this.width }, () => this.draft.length === 0 && (this.draft = draft));
    return true;
  }

  change(change: Partial<BuiltRoad>): void {
    if (this.selected) this.#save(this.selectedKey!, { ...this.selected, ...change });
  }

  /** The draft's last point, or else the selected road. */
  remove(): boolean {
    if (this.draft.pop()) this.#parts.desk.set({});
    else if (this.selected) this.#save(this.selectedKey!, undefined);
    else return false;
    return true;
  }

  /** Whether there was anything to stop. */
  stop(): boolean {
    const wasBusy = this.draft.length > 0 || this.selected !== undefined;
    [this.draft, this.selectedKey] = [[], undefined];
    this.#parts.desk.set({});
    return wasBusy;
  }

  /** A builder may work from high up, far from the camera's own chunks. */
  #chunksToList(): ChunkKey[] {
    const [x, y] = this.selected?.points[0] ?? [];
    return [
      ...(x === undefined ? [] : [chunkAt(x, y)]),
      ...(this.cursor ? [chunkAt(this.cursor.x, this.cursor.y)] : []),
    ];
  }

  #isAt(point: Point, pointer: Pixel): boolean {
    const pixel = this.#parts.view.project(point);
    return pixel !== undefined && metersBetween(pixel, pointer) < GRAB.pixels;
  }

  #groundUnder(pointer: Pixel): Point | undefined {
    const { surfaces } = this.#parts;
    const ray = surfaces.rayThrough(pointer);
    const meters = surfaces.metersToTerrain(ray);
    return meters === undefined ? undefined : pointOn(ray, meters);
  }

  #save(key: string, road: BuiltRoad | undefined, onRefusal?: () => unknown): void {
    void this.roads.save(key, road).then((refusal) => {
      if (refusal === undefined) return undefined;
      onRefusal?.();
      return this.#parts.desk.refuse(refusal);
    });
  }
}

const savedPoint = ({ x, y, z }: Point, withHeight: boolean): number[] =>
  (withHeight ? [x, y, z] : [x, y]).map(toCentimetres);
