import { Physics } from '@portalspace/bodies';
import type { CollisionSpace } from '@portalspace/mover';
import { combineRotations, rotationOfHeading } from '@portalspace/space';
import { query, type World } from 'bitecs';
import type { Components } from '../components.ts';

interface Entities {
  ecs: World;
  components: Components;
  slots: ReadonlyMap<number, number>;
}

/** Rigid bodies among these entities. It costs nothing until it has one. */
export function createPhysics(space: CollisionSpace, { ecs, components, slots }: Entities): Physics {
  const { Identity, Transform, Tilt, Steered, Player } = components;
  return new Physics(space, {
    // Whoever walks shoves bodies as a player does.
    isObstacle: (id) => Steered.isOn[slots.get(id)!] !== 1,
    warpsOf: (id) => Transform.warps[slots.get(id)!],
    poseOf(id) {
      const slot = slots.get(id)!;
      const own = Identity.appearance[slot].rotation;
      const tilt = Tilt.rotation[slot];
      return {
        position: { x: Transform.x[slot], y: Transform.y[slot], z: Transform.z[slot] },
        rotation: combineRotations(
          rotationOfHeading(Transform.heading[slot]),
          tilt ? combineRotations(tilt, own) : own,
        ),
      };
    },
    remoteness({ x, y }) {
      let least = Number.MAX_VALUE;
      for (const slot of query(ecs, [Player]))
        least = Math.min(least, Math.abs(Transform.x[slot] - x) + Math.abs(Transform.y[slot] - y));
      return least;
    },
  });
}
