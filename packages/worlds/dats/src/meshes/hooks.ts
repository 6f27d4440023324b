import { type HookRecord, HookType } from '@portalspace/dat';
import type { Transform, Hook } from '@portalspace/space';

/** Nothing for a hook of a type that is not played. */
export function convertHook(hook: HookRecord): Hook | undefined {
  const { waveId, soundType, probability, volume, scriptId, delay, emitterId, part, handle } = hook as Record<
    string,
    number
  >;
  switch (hook.type) {
    case HookType.sound:
      return { type: 'sound', soundId: waveId, volume: 1 };
    case HookType.tweakedSound:
      return { type: 'sound', soundId: waveId, volume, probability };
    case HookType.tableSound:
      return { type: 'soundSet', setId: soundType };
    case HookType.createParticle:
    case HookType.createBlockingParticle: {
      const replaces = hook.type === HookType.createParticle;
      return { type: 'startEmitter', emitterId, part, shift: (hook.offset as Transform).origin, handle, replaces };
    }
    case HookType.stopParticle:
      return { type: 'stopEmitter', handle };
    case HookType.destroyParticle:
      return { type: 'removeEmitter', handle };
    case HookType.callScript:
      return { type: 'script', scriptId, delaySecondsMax: delay };
    default:
      return undefined;
  }
}
