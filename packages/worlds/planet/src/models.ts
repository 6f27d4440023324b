// What bodies collide with, for all that a planet places.
import { CHUNK_METERS, type CollisionGeometry, type ModelKey, type ModelLibrary, type Vec3 } from '@portalspace/space';
import type { NamedRule } from './description.ts';
import { keyOfPlant, type Plant, plantNamed, plantOfKey, sizeOf } from './flora/plants.ts';
import { FIRST_WORKS_MODEL } from './works.ts';

/** An unseen wall as long as a chunk, which runs east from its origin and faces south. */
export const EDGE_WALL_MODEL = 0x80;
/** A key's lowest byte is its plant, and the next its rule. Its radius and its height follow, in steps of 5 cm. */
const [KEY_BYTE, SIZE_STEPS, STEPS_PER_METER] = [0x100, 0x1000, 20];

/** A trunk goes on under the ground, which may slope. */
const ROOT_METERS = 2;
/** From under the deepest sea to over the highest. */
const WALL_METERS = 11_000;

function columnOf(radius: number, height: number): CollisionGeometry {
  const base: Vec3 = [0, 0, -ROOT_METERS];
  return { triangles: new Float32Array(), rounds: [{ base, height: ROOT_METERS + height, radius, rounding: 0 }] };
}

function edgeWall(): CollisionGeometry {
  // oxfmt-ignore
  const corners = [[0, -1], [1, -1], [1, 1], [0, -1], [1, 1], [0, 1]];
  const triangles = Float32Array.from(corners.flatMap(([along, up]) => [along * CHUNK_METERS, 0, up * WALL_METERS]));
  return { triangles, rounds: [] };
}

/** A rule's model has all that is solid about it in its key, since a key must mean the same under any rules. */
export function keyOfRule({ model = '', solid }: NamedRule, index: number): ModelKey {
  const plant = plantNamed(model);
  const [radius, height] = [solid?.radius ?? 0, solid?.height ?? 0].map((meters) =>
    Math.round(meters * STEPS_PER_METER),
  );
  return (plant ? keyOfPlant(plant) : 0) + KEY_BYTE * (index + 1 + KEY_BYTE * (radius + SIZE_STEPS * height));
}

/** Of the planet's own key for it, or of a rule that names it. */
export const plantOfModel = (model: ModelKey): Plant | undefined => plantOfKey(model % KEY_BYTE);

function sizeOfModel(model: ModelKey): ReturnType<typeof sizeOf> | undefined {
  const [solid, plant] = [Math.floor(model / (KEY_BYTE * KEY_BYTE)), plantOfModel(model)];
  const [radius, height] = [solid % SIZE_STEPS, Math.floor(solid / SIZE_STEPS)].map((steps) => steps / STEPS_PER_METER);
  return solid > 0 ? [radius, height, radius] : plant && sizeOf(plant);
}

export function createPlanetModels(built: ModelLibrary): ModelLibrary {
  return {
    async loadCollision(model, pace) {
      if (model >= FIRST_WORKS_MODEL) return built.loadCollision(model, pace);
      if (model === EDGE_WALL_MODEL) return edgeWall();
      const [, height = 0, radius] = sizeOfModel(model) ?? [];
      return radius === undefined ? undefined : columnOf(radius, height);
    },
    async loadBounds(model) {
      if (model >= FIRST_WORKS_MODEL) return built.loadBounds(model);
      const [radius, height = 0] = sizeOfModel(model) ?? [];
      if (radius === undefined) return undefined;
      return [
        [-radius, -radius, 0],
        [radius, radius, height],
      ];
    },
  };
}
