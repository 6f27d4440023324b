// What bodies collide with, for all that a planet places.
import { CHUNK_METERS, type CollisionGeometry, type ModelKey, type ModelLibrary, type Vec3 } from '@portalspace/space';
import type { NamedRule } from './description.ts';
import { type Plant, plantNamed, plantOfKey, sizeOf } from './flora/plants.ts';
import { FIRST_WORKS_MODEL } from './works.ts';

/** An unseen wall as long as a chunk, which runs east from its origin and faces south. */
export const EDGE_WALL_MODEL = 0x80;
/** The first rule's model. The others follow it. */
export const FIRST_RULE_MODEL = 0x100;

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

/** Of the planet's own key for it, or of a rule that names it. */
export const plantOfModel = (rules: NamedRule[], model: ModelKey): Plant | undefined =>
  plantOfKey(model) ?? plantNamed(rules[model - FIRST_RULE_MODEL]?.model ?? '');

export function createPlanetModels(rules: NamedRule[], built: ModelLibrary): ModelLibrary {
  function sizeOfModel(model: ModelKey): ReturnType<typeof sizeOf> | undefined {
    const [solid, plant] = [rules[model - FIRST_RULE_MODEL]?.solid, plantOfModel(rules, model)];
    return solid ? [solid.radius, solid.height, solid.radius] : plant && sizeOf(plant);
  }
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
