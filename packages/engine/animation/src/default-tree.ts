import type { AnimationMachine } from '@portalspace/sdk';

const states: AnimationMachine['states'] = {
  idle: { clip: 'idle' },
  // A file's walk is often drawn for a third of a player's pace.
  walk: { blend: 'speed', clips: [{ clip: 'walk' }, { clip: 'run' }] },
  run: { clip: 'run' },
  back: { clip: 'walk', rate: -1 },
  air: { clip: 'air' },
  swim: { clip: 'swim' },
  tread: { clip: 'tread' },
  climb: { clip: 'climb' },
};

/** The lowest layer of a tree that has no states of its own: one for each gait. */
export const GAIT_MACHINE: AnimationMachine = {
  states,
  start: 'idle',
  transitions: Object.keys(states).map((gait) => ({ to: gait, when: { gait } })),
};
