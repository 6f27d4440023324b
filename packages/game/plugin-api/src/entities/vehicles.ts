import type { CheckedTraits } from '@portalspace/sdk/traits';
import type { Chassis } from '@portalspace/sdk/vehicles';
import { canStandOn, CAR_SIZE, chassisOf, SIDE_MAX, SIDE_MIN } from '@portalspace/vehicles';
import type { Models } from '../assets/models.ts';
import { appearanceOf, type Style } from './style.ts';

export function checkVehicle({ vehicle, body, model, scale = 1 }: CheckedTraits): void {
  if (!vehicle) return;
  const { seats, wheels, draft, size } = vehicle;
  if (!body) throw new TypeError('A vehicle needs a body too, such as body: { mass: 1200 }.');
  if (seats?.length === 0) throw new RangeError('vehicle.seats must have one for the driver.');
  if (wheels && draft === undefined && !canStandOn(wheels))
    throw new RangeError('vehicle.wheels must be at least three, apart both in x and in y, or it would fall over.');
  if (draft && size && draft >= size.height)
    throw new RangeError('vehicle.draft must be less than the height of its size, or it would sink.');
  // A file's own size is known only later, and then takes the place of an archetype's.
  const meters = scale * Math.max(...Object.values(size ?? CAR_SIZE));
  if (model?.startsWith('bundled:') && (meters < SIDE_MIN || meters > SIDE_MAX))
    throw new RangeError(`vehicle.size at a scale of ${scale} must come to between ${SIDE_MIN} and ${SIDE_MAX} m.`);
}

/** Nothing for what is no vehicle. Until its model's file has been read, it has a car's shape. */
export function chassisOfStyle(
  { models }: { models: Pick<Models, 'vehiclePartsOf'> },
  style: Style,
): Chassis | undefined {
  const { vehicle } = style.checked;
  if (!vehicle) return undefined;
  const { model, rotation, scale } = appearanceOf(style, { name: '', model: '' });
  return chassisOf(vehicle, models.vehiclePartsOf(model), rotation, scale);
}
