import type { WorldInfo } from '@portalspace/client';
import { resolveModelName } from '@portalspace/space';
import type { MeshedModel } from '@portalspace/space/scene';
import { runJob } from './worker-link.ts';

/** Whether a model can play a motion now. */
export type MotionFinder = (name: string, model: MeshedModel, motion: string) => boolean;

const COMMAND = /^0x[\da-f]{8}$/i;
/** More than any motion table has. Further commands are ignored. */
const COMMANDS_PER_MODEL_MAX = 1024;

/** A table may have hundreds of commands, so each is fetched when it is first asked for, and added to the model. */
export function createMotionFinder(world: WorldInfo): MotionFinder {
  const askedOf = new WeakMap<MeshedModel, Set<string>>();
  return (name, model, motion) => {
    if (Object.hasOwn(model.rig.motions, motion)) return true;
    const asked = askedOf.get(model) ?? new Set();
    if (asked.has(motion) || asked.size === COMMANDS_PER_MODEL_MAX || !COMMAND.test(motion)) return false;
    askedOf.set(model, asked.add(motion));
    const address = resolveModelName(name, world.bundledModels);
    if (!address) return false;
    runJob('motion', world, address, Number(motion)).then(
      (clips) => clips.length > 0 && (model.rig.motions[motion] = clips),
      () => asked.delete(motion), // the link failed, so ask again
    );
    return false;
  };
}
