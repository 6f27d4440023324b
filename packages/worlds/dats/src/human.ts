import { HUMAN_MOTION_TABLE, HUMAN_SETUPS } from '@portalspace/space';
import type { Records } from './records.ts';

/** Whether these dats have the human, and a way to animate it. */
export async function hasHuman(records: Records): Promise<boolean> {
  const found = await Promise.all([
    records.find('Setup', HUMAN_SETUPS[0]),
    records.find('MotionTable', HUMAN_MOTION_TABLE),
  ]);
  return found.every(({ ok }) => ok);
}
