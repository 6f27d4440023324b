// The members of entities that are part of the API. Their classes have more, which a sandbox must not show.
import type { EntityBase, LiveEntity, Player, SpawnedEntity } from '@portalspace/sdk';
import { PlayerHandle } from './entities/player.ts';
import { SpawnedHandle } from './entities/spawned.ts';

export interface PublicFace {
  name: 'player' | 'entity';
  members: ReadonlySet<string>;
}

// A member that the SDK gains or loses does not compile until it is changed here.
const BASE: Record<keyof EntityBase, true> = {
  id: true,
  kind: true,
  name: true,
  model: true,
  position: true,
  rotation: true,
  heading: true,
  exists: true,
  hasTag: true,
};
const LIVE: Record<keyof LiveEntity, true> = {
  ...BASE,
  data: true,
  velocity: true,
  animate: true,
  parameters: true,
  setParameters: true,
  push: true,
  setVisible: true,
  isVisibleTo: true,
};
const PLAYER: Record<keyof Player, true> = {
  ...LIVE,
  traits: true,
  connected: true,
  ready: true,
  swimming: true,
  can: true,
  tell: true,
  vehicle: true,
  seat: true,
  enter: true,
  exit: true,
  teleport: true,
  travel: true,
};
const SPAWNED: Record<keyof SpawnedEntity, true> = {
  ...LIVE,
  archetype: true,
  key: true,
  props: true,
  traits: true,
  set: true,
  teleport: true,
  moveTo: true,
  walkTo: true,
  steer: true,
  stop: true,
  face: true,
  remove: true,
};

const faceOf = (name: PublicFace['name'], members: object): PublicFace => ({
  name,
  members: new Set(Object.keys(members)),
});
const FACES = { player: faceOf('player', PLAYER), spawned: faceOf('entity', SPAWNED), still: faceOf('entity', BASE) };

/** Nothing for what is no entity. */
export function publicFaceOf(value: object): PublicFace | undefined {
  if (value instanceof PlayerHandle) return FACES.player;
  if (value instanceof SpawnedHandle) return FACES.spawned;
  const { kind, hasTag } = value as Partial<EntityBase>;
  return (kind === 'building' || kind === 'object') && typeof hasTag === 'function' ? FACES.still : undefined;
}
