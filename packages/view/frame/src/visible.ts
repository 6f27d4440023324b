import type { Lamp, Mesh, Range, RoomOpening, SkyObjectState, TerrainMesh } from '@portalspace/space/scene';
import type { Camera, Rect } from './camera.ts';
import type { Lighting } from './lighting.ts';

/** Instances of one mesh: a draw call for its solid triangles, and another if it has blended ones. */
export interface Batch {
  mesh: Mesh;
  solid: Range;
  blended: Range;
  /** Where its instances start in the frame's `instances`, and the length of each, in fours of floats. */
  firstTexel: number;
  texelsEach: number;
  instances: number;
  nearestMeters: number;
  /** Some instance has a morph target's weight that may not be 0. */
  isMorphed?: boolean;
}

/** Particles and glows, two texels each in the frame's `instances`. */
export type SpriteRun = Pick<Batch, 'firstTexel' | 'instances'>;

export interface TerrainDraw {
  mesh: TerrainMesh;
  /** The chunk's model matrix: column-major, relative to the eye. */
  matrix: number[];
  detailed: boolean;
  meters: number;
  /**
   * For a tile. A vertex slides to the next level's as its distance goes from `from` to `to`. That distance is the
   * length of its x and y from the eye, with `lift` for a third axis.
   */
  slide?: [from: number, to: number, lift: number, squareMeters: number];
  /** The surface of a tile's water, which has the same matrix. */
  sheet?: TerrainMesh;
}

/** The rooms that a portal walk has reached. */
export interface RoomsView {
  cells: number[];
  /** Where the outdoors shows from them. */
  exits: RoomOpening[];
  walls: Batch[];
  furniture: Batch[];
  /** The rooms' objects that move. */
  movers: Batch[];
  entities: Batch[];
  sprites: SpriteRun;
}

/** A building's rooms, seen from outside it. */
export interface Visit extends RoomsView {
  entries: RoomOpening[];
}

export interface ShadowView {
  /** Column-major, from eye-relative metres to the map's clip space. */
  matrix: number[];
  /** Absent while the map from an earlier frame still serves. */
  casters: Batch[] | undefined;
}

/** A unit normal, and the eye's distance along it from the plane. */
export type Plane = [x: number, y: number, z: number, offset: number];

/** The middle of some rings on the water, from the eye, and the size of what makes them. */
export type Ripple = [x: number, y: number, radius: number];

/** What lies on one side of the water's surface. Its places are relative to the frame's eye, whatever its camera's is. */
export interface WaterPicture {
  camera: Camera;
  /** Column-major. Its near plane is `plane`, which lies along the surface, and it has no far one. */
  viewProjection: number[];
  plane: Plane;
  lighting: Lighting;
  terrain: TerrainDraw[];
  models: Batch[];
  /** Absent from a picture of the bed. */
  sky: OutdoorsView['sky'] | undefined;
}

/** The nearest water in sight. Water at other levels mirrors only the sky's gradient. */
export interface NearWater {
  /** Of its surface, from the eye. It is positive for an eye under water. */
  height: number;
  /** How much the pictures count, from 0 to 1. They fade as the viewer goes inland. */
  strength: number;
  ripples: Ripple[];
  /** What is on the other side of the surface, as the frame's camera sees it. */
  through: WaterPicture;
  /** Left and right are swapped in it. Absent for an eye under water. */
  mirror: WaterPicture | undefined;
}

export interface WaterView {
  /** Nearest first. */
  sheets: TerrainDraw[];
  /** Absent if all of them are far away. */
  near: NearWater | undefined;
}

export interface OutdoorsView {
  /** The part of the picture that it may show in. */
  rect: Rect;
  sky: { batch: Batch; state: SkyObjectState }[];
  terrain: TerrainDraw[];
  /** Absent if no deep water is in sight. */
  water: WaterView | undefined;
  shells: Batch[];
  objects: Batch[];
  scenery: Batch[];
  entities: Batch[];
  sprites: SpriteRun;
  /** Farthest first. */
  visits: Visit[];
  /** The nearest outdoor lamps that are alight, relative to the eye. */
  lamps: Lamp[];
  shadows: { still: ShadowView; live: ShadowView } | undefined;
}

/** What culling and the portal walk have found. */
export interface Visible {
  /** Absent where no opening to it is in sight. */
  outdoors: OutdoorsView | undefined;
  /** Absent for an eye outdoors. */
  indoors: RoomsView | undefined;
}
