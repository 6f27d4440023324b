// The maps are a chunk of their own, which is fetched once the world is on the screen.
import type { Session } from '@portalspace/client';
import type { Rig } from '../cameras/rig.ts';
import type { Maps } from '../hud/state.ts';
import { createKit } from './kit.ts';
import { Minimap } from './minimap.tsx';
import { WorldMap } from './world-map.tsx';

export async function createMaps(session: Session, rig: Rig): Promise<Maps> {
  const isPlanet = session.world.source.type === 'planet';
  const planet = isPlanet ? (await import('./planet/index.ts')).createPlanetKit(session) : undefined;
  const kit = createKit(session, rig, planet);
  return { minimap: (hud) => <Minimap kit={kit} hud={hud} />, worldMap: (hud) => <WorldMap kit={kit} hud={hud} /> };
}
