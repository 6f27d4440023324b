import { distance, type PluginContext, type Position, type SpawnedEntity } from 'portalspace';

const CHECK_SECONDS = 1;
/** It must be overturned or sunk at this many checks running. */
const PATIENCE = 3;
/** A good spot is noted this often along the way, and the last but one is far enough from whatever went wrong. */
const TRAIL_METERS = 6;
/** It is not abandoned while anyone is this near, and does not go home onto anyone. */
const [ATTENDED_METERS, HOME_CLEAR_METERS] = [40, 5];
const LIFT_METERS = 0.3;

type Spot = Position & { heading: number };

const spotOf = ({ position, heading }: SpawnedEntity<unknown>, rise = 0): Spot => ({
  ...position,
  z: position.z + rise,
  heading,
});

/** Stands it on its wheels where it is. */
export const putUpright = (vehicle: SpawnedEntity<unknown>): void => vehicle.teleport(spotOf(vehicle, LIFT_METERS));

/**
 * Rights a vehicle that has overturned, brings back one that has sunk, and sends home one that has been left for
 * `returnSeconds`. Returns a function that puts it back where it was last doing well.
 */
export function keepRoadworthy(
  scope: PluginContext,
  vehicle: SpawnedEntity<unknown>,
  returnSeconds: number,
): () => void {
  const home = spotOf(vehicle);
  let trail = [home, home];
  let before = home;
  let [troubles, leftSeconds] = [0, 0];

  function recover(): void {
    vehicle.teleport({ ...trail[0], z: trail[0].z + LIFT_METERS });
    trail = [trail[0], trail[0]];
  }

  const isAnyoneWithin = (within: number, near: Position): boolean =>
    scope.entities.find({ kind: 'player', near, within }).length > 0;

  scope.time.every(CHECK_SECONDS, () => {
    const at = spotOf(vehicle);
    const { x, y } = vehicle.rotation;
    const isBoat = vehicle.traits.vehicle?.draft !== undefined;
    const depth = (scope.world.waterAt(at) ?? -Infinity) - at.z;
    const uprightness = vehicle.traits.rotation ? 1 : 1 - 2 * (x * x + y * y);
    const isFalling = Math.abs(vehicle.velocity.z) > 1;
    const isOverturned = uprightness < 0.4 && distance(at, before) < 1;
    // One that was put in the water has nowhere better to go.
    const isSunk =
      !isBoat &&
      depth > 0.5 &&
      distance(at, trail[0]) > 1 &&
      (scope.world.waterAt(trail[0]) ?? -Infinity) < trail[0].z + 0.5;
    before = at;
    troubles = isOverturned || isSunk ? troubles + 1 : 0;
    if (troubles >= PATIENCE) {
      troubles = 0;
      return isSunk ? recover() : putUpright(vehicle);
    }
    const isWell = uprightness > 0.9 && !isFalling && (isBoat ? depth > 0.1 : depth < 0.1);
    if (isWell && distance(at, trail[1]) > TRAIL_METERS) trail = [trail[1], at];

    const isLeft =
      returnSeconds > 0 &&
      Math.hypot(at.x - home.x, at.y - home.y) > TRAIL_METERS &&
      !isAnyoneWithin(ATTENDED_METERS, at);
    leftSeconds = isLeft ? leftSeconds + CHECK_SECONDS : 0;
    if (!isLeft || leftSeconds < returnSeconds || isAnyoneWithin(HOME_CLEAR_METERS, home)) return;
    trail = [home, home];
    vehicle.teleport(home);
  });
  return recover;
}
