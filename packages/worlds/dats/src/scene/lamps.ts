import { applyTransform, type Placement, rgbOf } from '@portalspace/space';
import type { Lamp } from '@portalspace/space/scene';
import type { Records } from '../records.ts';

const REACH_PER_FALLOFF = 1.3;

export async function loadLamps(records: Records, placements: Placement[]): Promise<Lamp[]> {
  const lamps = placements.map(async (placement) => {
    const setup = await records.find('Setup', placement.modelId);
    return Array.from(setup.ok ? setup.value.lights.values() : [], ({ frame, color, intensity, falloff }) => ({
      position: applyTransform(placement, frame.origin),
      color: rgbOf(color),
      intensity,
      reachMeters: REACH_PER_FALLOFF * falloff,
    }));
  });
  return (await Promise.all(lamps)).flat().filter(({ intensity, reachMeters }) => intensity > 0 && reachMeters > 0);
}
