import { applyTransform, type ChunkKey, FIRST_BUILDING_KEY } from '@portalspace/space';
import { interiorOf, type RoomOutline, type SceneHost, type SceneSource, sphereAround } from '@portalspace/space/scene';
import { BUILDING_MODELS } from '../collision.ts';
import { findRoom, roomOf, shellOf, type SiteFinder, type Standing, standSites } from '../placing.ts';
import { meshShell } from './shells.ts';
import { lampsOf, meshWing, placeLamps } from './wings.ts';

export { createFaceAdder } from './meshing.ts';

function outlinesOf(standing: Standing): RoomOutline[] {
  return standing.design.rooms.map(({ volume: { min, max } }, index) => {
    const { id, seenOutside, planes, openings, visibleCells } = roomOf(standing, index);
    const { center, radius } = sphereAround([min, max]);
    return { id, seenOutside, planes, openings, visibleCells, center: applyTransform(standing, center), radius };
  });
}

/** Draws buildings and their rooms in a scene. Its `world` is left as it is, so give that `withBuildings` too. */
export function withBuildingScene(scene: SceneSource, host: SceneHost, sitesIn: SiteFinder): SceneSource {
  const standingIn = async (chunk: ChunkKey): Promise<Standing[]> => standSites(chunk, await sitesIn(chunk));
  const { models } = scene;
  return {
    ...scene,
    models: {
      ...models,
      loadModel: async (address, role) =>
        address.id >= FIRST_BUILDING_KEY ? meshShell(host, address.id) : models.loadModel(address, role),
      loadBounds: (model) => (model >= FIRST_BUILDING_KEY ? BUILDING_MODELS : models).loadBounds(model),
    },
    async loadProps(chunk) {
      const [props, all] = await Promise.all([scene.loadProps(chunk), standingIn(chunk)]);
      const lamps = all.flatMap((standing) => placeLamps(standing, lampsOf(standing.design.lanterns)));
      return { ...props, buildings: [...props.buildings, ...all.map(shellOf)], lamps: [...props.lamps, ...lamps] };
    },
    async loadInterior(chunk) {
      const [own, all] = await Promise.all([scene.loadInterior(chunk), standingIn(chunk)]);
      // A building with no door or window still stands outdoors, unlike a dungeon.
      const added = [...interiorOf(all.flatMap(outlinesOf)).values()].map((room) => ({ ...room, sealed: false }));
      return new Map([...own, ...added.map((room) => [room.id, room] as const)]);
    },
    async loadWing(chunk, wing) {
      const found = findRoom(await standingIn(chunk), wing);
      return found ? meshWing(host, ...found) : scene.loadWing(chunk, wing);
    },
  };
}
