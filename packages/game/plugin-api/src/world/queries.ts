import { sweepSphere, terrainAt, waterLevelAt } from '@portalspace/mover';
import { check, checkFunction } from '@portalspace/plugin-host';
import { distance, type Point, type Position, type RayHit, type World } from '@portalspace/sdk';
import { castRayAsSeen, positionAsSeen } from '@portalspace/sim';
import { chunkOf, isIndoors, OUTDOORS } from '@portalspace/space';
import { z } from 'zod';
import type { Engine } from '../engine.ts';
import type { Directory } from '../entities/directory.ts';
import { createRender } from './pictures.ts';
import { bestPosition, findPlace, readPlace } from './places.ts';
import { createRoadQueries } from './roads.ts';
import { canSee, eyeOf } from './sight.ts';
import { isMetres, membersOf, metres, point, readPoint } from '../schemas.ts';

/** Further than anything is loaded around a player. */
const RAY_METERS_MAX = 2000;
const originSchema = point.extend({ cell: z.number().optional() });

const readMetres = (value: unknown, what: string): number => (isMetres(value) ? value : check(metres, value, what));

function readLine(engine: Engine, origin: unknown, target: unknown): { from: Position; to: Point } {
  const start = readPoint(origin, 'from');
  const given = membersOf(origin).cell;
  const cell = Number.isFinite(given) ? (given as number) : check(originSchema, origin, 'from').cell;
  const from = cell === undefined ? bestPosition(engine, start) : { x: start.x, y: start.y, z: start.z, cell };
  const to = readPoint(target, 'to');
  if (distance(from, to) > RAY_METERS_MAX) throw new RangeError(`A ray may be ${RAY_METERS_MAX} m long.`);
  return { from, to };
}

/** `ctx.world`, which is the same for every plugin. */
export function createWorldQueries(engine: Engine, directory: Directory): World {
  const { sim, world } = engine;
  return {
    id: world.id,
    template: world.template,
    name: world.name,
    places: world.places,
    get spawn() {
      return { ...world.spawn };
    },
    get bounds() {
      return world.bounds && { ...world.bounds };
    },
    parsePlace: (text) => findPlace(engine, text),
    ...createRoadQueries(engine),
    render: createRender(engine),
    ...world.notation,
    isIndoors: (place) => isIndoors(readPlace(engine, place).cell ?? OUTDOORS),
    chunkOf: (place) => chunkOf(readPlace(engine, place)),
    groundAt: (x, y) => terrainAt(sim.space, readMetres(x, 'x'), readMetres(y, 'y')),
    waterAt(place) {
      const level = waterLevelAt(sim.space, bestPosition(engine, readPlace(engine, place)));
      return level > -Infinity ? level : undefined;
    },
    castRay(origin, target, { by, filter } = {}) {
      const { from, to } = readLine(engine, origin, target);
      if (filter !== undefined) checkFunction(filter, 'The "filter" of castRay');
      const entityOf = (id = 0): RayHit['entity'] => directory.get(id) as RayHit['entity'];
      const accepts = (id: number): boolean => {
        const entity = entityOf(id);
        return entity !== undefined && (!filter || Boolean(filter(entity)));
      };
      const hit = castRayAsSeen(sim, by?.id ?? 0, from, to, accepts);
      if (!hit) return undefined;
      const entity = entityOf(hit.id);
      return { entity, position: hit.position, distance: distance(from, hit.position) };
    },
    trace(origin, target) {
      const { from, to } = readLine(engine, origin, target);
      return { ...sweepSphere(sim.space, from, to, 0).position };
    },
    positionSeenBy: (player, entity) => ({ ...entity.position, ...positionAsSeen(sim, player.id, entity.id) }),
    canSee: (viewer, target) => canSee(sim, viewer, target),
    eyeOf,
  };
}
