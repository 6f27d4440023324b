import type { ClientEntity } from '@portalspace/client';
import { type Actor, advancePlayback, type MeshedModel } from '@portalspace/render';
import { clamp, isIndoors } from '@portalspace/world';

/** Someone who crosses a threshold changes from the one light to the other over this long. */
const RELIGHT_SECONDS = 0.35;

/** Follows each entity's animation and light from frame to frame. Those whose model is not there are left out. */
export function createCast(): (
  entities: ClientEntity[],
  figures: Map<string, MeshedModel>,
  seconds: number,
) => Actor[] {
  let actors = new Map<number, Actor>();
  let lastSeconds = Infinity;

  return (entities, figures, seconds) => {
    const elapsed = Math.max(0, seconds - lastSeconds);
    lastSeconds = seconds;
    const before = actors;
    actors = new Map();
    return entities.flatMap((entity) => {
      const { id, position, rotation, scale, gait } = entity;
      const model = figures.get(entity.model);
      if (!model) return [];
      const outdoors = !isIndoors(position.cell);
      // Each starts at a moment of its own, so that a crowd does not breathe in step.
      const { playback = { motion: gait, seconds: 1 + (id % 97) / 7 }, daylight = Number(outdoors) } =
        before.get(id) ?? {};
      advancePlayback(playback, gait, elapsed);
      const step = (outdoors ? elapsed : -elapsed) / RELIGHT_SECONDS;
      const actor = { model, position, rotation, scale, playback, daylight: clamp(daylight + step, 0, 1) };
      actors.set(id, actor);
      return actor;
    });
  };
}
