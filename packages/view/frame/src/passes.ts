// The steps that make a picture, in order. They need a colour buffer, a depth buffer and a byte of stencil a pixel.
import type { Rect } from './camera.ts';
import type {
  Batch,
  OutdoorsView,
  RoomsView,
  SpriteRun,
  TerrainDraw,
  Visible,
  WaterPicture,
  WaterView,
} from './visible.ts';
import type { FramePortals, PortalRun } from './portal-outlines.ts';
import type { SketchPass } from './sketches.ts';

/**
 * The pixels that a pass may change: those whose stencil agrees with `value` in the `test` bits. Where it does draw,
 * having passed the depth test too, it copies the `write` bits of `value` into the stencil.
 */
export interface Mask {
  value: number;
  test: number;
  write: number;
  /** All those pixels lie in here, give or take one, so a renderer can skip the rest. */
  bounds: Rect | undefined;
}

/** Clears one of the two shadow maps, and draws the casters' solid triangles into it. */
export interface ShadowPass {
  kind: 'shadows';
  map: 'still' | 'live';
  /** Column-major, from eye-relative metres to the map's clip space. */
  matrix: number[];
  casters: Batch[];
}

/** `all` makes the picture black and the stencil 0. Both make the depth infinitely far. */
export interface ClearPass {
  kind: 'clear';
  buffers: 'all' | 'depth';
}

/** Solid triangles write depth. Blended ones only test it, and come farthest first. Both are seen from the front only. */
export interface ModelsPass {
  kind: 'models';
  surfaces: 'solid' | 'blended';
  /** Rooms and their furniture carry their lamplight in their vertices, and take no sun or fog. */
  baked: boolean;
  batches: Batch[];
}

export interface TerrainPass {
  kind: 'terrain';
  chunks: TerrainDraw[];
  /** For ground under water: the surface's height from the eye. The waves' light plays on what is lower. */
  waterHeight?: number;
}

/** Runs passes of its own, with its own view and light, into a smaller picture and depth buffer that `WaterPass` reads. */
export interface PicturePass extends Pick<WaterPicture, 'camera' | 'viewProjection' | 'lighting'> {
  kind: 'picture';
  target: 'mirror' | 'through';
  passes: Pass[];
}

/** The surface of deep water. It is solid, and is seen from both sides. */
export interface WaterPass extends WaterView {
  kind: 'water';
}

/** Paints the sky's gradient, and then these objects, wherever the depth is still infinitely far. */
export interface SkyPass {
  kind: 'sky';
  objects: OutdoorsView['sky'];
}

/** Sprites test depth, and do not write it. */
export interface SpritesPass extends SpriteRun {
  kind: 'sprites';
}

/**
 * Draws some of the frame's `portalVertices`, from either side and without colour. One that is nearer than the near
 * plane still covers its pixels.
 */
export interface PortalsPass extends PortalRun {
  kind: 'portals';
  /** `test` leaves the depth alone, `write` tests it and writes it, and `replace` writes it untested. */
  depth: 'test' | 'write' | 'replace';
}

type MaskablePass = ModelsPass | TerrainPass | WaterPass | SkyPass | SpritesPass | PortalsPass;

/** Without a `mask`, a pass may draw anywhere and leaves the stencil alone. */
export type Pass =
  | (MaskablePass & { mask: Mask | undefined })
  | ((ShadowPass | PicturePass | ClearPass | SketchPass) & { mask?: undefined });

/** Set where the outdoors shows from the viewer's room. */
const OUTDOORS_BIT = 0x40;
/** Set where a visited building's rooms have been drawn. */
const COVERED_BIT = 0x80;
/** The number, from 1, of the visit whose doors and windows these pixels lie in. */
const VISIT_BITS = 0x3f;

const farthestFirst = (a: Batch, b: Batch): number => b.nearestMeters - a.nearestMeters;

/** Collects passes, and leaves out those that would draw nothing. */
class PassList {
  readonly passes: Pass[] = [];

  models(mask: Mask | undefined, surfaces: ModelsPass['surfaces'], baked: boolean, all: Batch[]): void {
    const batches = all.filter((batch) => batch[surfaces].count > 0);
    if (surfaces === 'blended') batches.sort(farthestFirst);
    if (batches.length > 0) this.passes.push({ kind: 'models', mask, surfaces, baked, batches });
  }

  rooms(mask: Mask | undefined, surfaces: ModelsPass['surfaces'], rooms: RoomsView): void {
    this.models(mask, surfaces, true, [...rooms.furniture, ...rooms.walls]);
    this.models(mask, surfaces, false, [...rooms.entities, ...rooms.movers]);
  }

  terrain(mask: Mask | undefined, all: TerrainDraw[], waterHeight?: number): void {
    // The open sea has no ground.
    const chunks = all.filter(({ mesh }) => mesh.indices.length > 0);
    if (chunks.length > 0) this.passes.push({ kind: 'terrain', mask, chunks, waterHeight });
  }

  picture(target: PicturePass['target'], picture: WaterPicture, waterHeight: number): void {
    const { camera, viewProjection, lighting, models, terrain, sky } = picture;
    const own = new PassList();
    own.passes.push({ kind: 'clear', buffers: 'all' });
    own.models(undefined, 'solid', false, models);
    own.terrain(undefined, terrain, sky ? undefined : waterHeight);
    if (sky) own.passes.push({ kind: 'sky', mask: undefined, objects: sky });
    own.models(undefined, 'blended', false, models);
    this.passes.push({ kind: 'picture', target, camera, viewProjection, lighting, passes: own.passes });
  }

  sprites(mask: Mask | undefined, { firstTexel, instances }: SpriteRun): void {
    if (instances > 0) this.passes.push({ kind: 'sprites', mask, firstTexel, instances });
  }

  portals(mask: Mask | undefined, depth: PortalsPass['depth'], { first, count }: PortalRun): void {
    if (count > 0) this.passes.push({ kind: 'portals', mask, depth, first, count });
  }
}

/** Draws the outdoors, then replaces what shows in each building's doors and windows with its rooms. */
function listOutdoors(list: PassList, outdoors: OutdoorsView, portals: FramePortals, mask: Mask | undefined): void {
  const { value = 0, test = 0, bounds } = mask ?? {};
  const models = [...outdoors.entities, ...outdoors.shells, ...outdoors.objects, ...outdoors.scenery];
  list.models(mask, 'solid', false, models);
  // Water comes before the ground, so that the bed that it hides is not shaded.
  if (outdoors.water) list.passes.push({ kind: 'water', mask, ...outdoors.water });
  const waterHeight = outdoors.water?.near?.height ?? 0;
  list.terrain(mask, outdoors.terrain, waterHeight > 0 ? waterHeight : undefined);
  list.passes.push({ kind: 'sky', mask, objects: outdoors.sky });
  list.models(mask, 'blended', false, models);

  outdoors.visits.forEach((visit, i) => {
    const number = i + 1;
    const within: Mask = { value: number, test: VISIT_BITS, write: 0, bounds };
    list.portals({ value: value | number, test, write: VISIT_BITS, bounds }, 'test', portals.visits[i].entries);
    list.portals(within, 'replace', portals.visits[i].hollow);
    list.rooms({ value: COVERED_BIT | number, test: VISIT_BITS, write: COVERED_BIT, bounds }, 'solid', visit);
    list.rooms(within, 'blended', visit);
    list.sprites(within, visit.sprites);
  });
  const hasBlended = outdoors.sprites.instances > 0 || models.some(({ blended }) => blended.count > 0);
  if (outdoors.visits.length > 0 && hasBlended) {
    // The rooms have painted over whatever blended things stand in front of their doors and windows.
    const overRooms: Mask = { value: COVERED_BIT, test: COVERED_BIT, write: 0, bounds };
    list.portals(overRooms, 'write', portals.entries);
    list.models(overRooms, 'blended', false, models);
  }
  list.sprites(mask, outdoors.sprites);
}

export function listPasses({ outdoors, indoors }: Visible, portals: FramePortals): Pass[] {
  const list = new PassList();
  for (const map of ['still', 'live'] as const) {
    const view = outdoors?.shadows?.[map];
    if (!view?.casters) continue;
    const casters = view.casters.filter(({ solid }) => solid.count > 0);
    list.passes.push({ kind: 'shadows', map, matrix: view.matrix, casters });
  }
  const near = outdoors?.water?.near;
  if (near?.mirror) list.picture('mirror', near.mirror, near.height);
  if (near) list.picture('through', near.through, near.height);
  list.passes.push({ kind: 'clear', buffers: 'all' });
  if (outdoors && indoors) {
    list.portals({ value: OUTDOORS_BIT, test: 0, write: OUTDOORS_BIT, bounds: undefined }, 'test', portals.exits);
    listOutdoors(list, outdoors, portals, { value: OUTDOORS_BIT, test: OUTDOORS_BIT, write: 0, bounds: outdoors.rect });
    // The viewer's rooms hide the outdoors however near it is, as the ground is to a cellar.
    list.passes.push({ kind: 'clear', buffers: 'depth' });
    list.portals(undefined, 'write', portals.exits);
  } else if (outdoors) listOutdoors(list, outdoors, portals, undefined);
  if (indoors) {
    list.rooms(undefined, 'solid', indoors);
    list.rooms(undefined, 'blended', indoors);
    list.sprites(undefined, indoors.sprites);
  }
  return list.passes;
}
