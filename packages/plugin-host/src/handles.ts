import type { Entity, Player, Position, Rotation } from '@portalspace/sdk';
import { controlsOf, positionOf, rotationOf, type Simulation, type StaticEntity } from '@portalspace/sim';
import { datModelName } from '@portalspace/world';

export type Tell = (playerId: number, text: string) => void;

export interface LiveHandle {
  entity: Entity | Player;
  /** Call before the slot is reused: the handle keeps its last values. */
  detach(): void;
}

export function staticHandle({ id, kind, modelId, position, rotation }: StaticEntity): Entity {
  const model = datModelName(modelId);
  return Object.freeze({
    id,
    kind,
    name: '',
    model,
    position: Object.freeze({ ...position }),
    rotation: Object.freeze({ ...rotation }),
  });
}

export function liveHandle(sim: Simulation, id: number, slot: number, tell: Tell): LiveHandle {
  const { name, model } = sim.components.Identity.appearance[slot];
  const isPlayer = controlsOf(sim, slot) !== undefined;
  let last: { position: Position; rotation: Rotation } | undefined;
  const entity: Entity = {
    id,
    kind: isPlayer ? 'player' : 'spawned',
    name,
    model,
    get position() {
      return last?.position ?? positionOf(sim, slot);
    },
    get rotation() {
      return last?.rotation ?? rotationOf(sim, slot);
    },
  };
  // A plugin in plain JavaScript may pass anything.
  if (isPlayer) Object.assign(entity, { tell: (text: unknown) => tell(id, String(text)) });
  return {
    entity: Object.freeze(entity),
    detach() {
      last = { position: entity.position, rotation: entity.rotation };
    },
  };
}

export const isPlayerHandle = (entity: Entity | undefined): entity is Player => entity?.kind === 'player';
