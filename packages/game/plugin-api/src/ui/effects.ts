import { check, type Instance, type Writes } from '@portalspace/plugin-host';
import { eventMessage, type ServerMessage } from '@portalspace/protocol';
import type { Audience, Effect } from '@portalspace/sdk';
import { z } from 'zod';
import { isWithinNotice, LiveHandle } from '../entities/live.ts';
import type { PlayerHandle } from '../entities/player.ts';
import { readAudience } from './audience.ts';
import { readAnchor } from './items.ts';
import { particlesSchema, readSound } from './senses.ts';
import type { Engine } from '../engine.ts';
import type { Sounds } from '../assets/sounds.ts';
import { between, color, label } from '../schemas.ts';

interface Needs {
  engine: Engine;
  writes: Writes;
  sounds: Sounds;
}

const floaterSchema = z.strictObject({ text: label, color: color.optional() });
const shakeSchema = z.strictObject({ strength: between(0, 1).default(0.5), seconds: between(0, 60).default(0.4) });

type Anchored = ReturnType<typeof readAnchor>;

/** The message, and for a sound how many metres it carries. */
function describe(needs: Needs, plugin: Instance, effect: Effect, at: Anchored | undefined): [ServerMessage, number?] {
  const { type, at: _anchor, ...rest } = effect as Effect & { at?: unknown };
  if (type === 'shake') return [eventMessage(type, check(shakeSchema, rest, type))];
  if (type === 'sound') {
    const sound = readSound(rest, needs.sounds, plugin);
    return [eventMessage(type, { ...sound, at }), sound.range];
  }
  if (type !== 'particles' && type !== 'floater')
    throw new TypeError("An effect's type must be particles, sound, floater or shake.");
  if (!at) throw new TypeError(`${type}.at: it is missing`);
  if (type === 'floater') return [eventMessage(type, { ...check(floaterSchema, rest, type), at })];
  return [eventMessage(type, { ...check(particlesSchema, rest, type), at })];
}

export function playEffect(
  needs: Needs,
  players: ReadonlyMap<number, PlayerHandle>,
  plugin: Instance,
  to: Audience,
  effect: Effect,
): void {
  const audience = readAudience(to);
  const anchor = 'at' in effect ? effect.at : undefined;
  const at = anchor === undefined ? undefined : readAnchor(needs.engine, anchor);
  const [message, meters] = describe(needs, plugin, effect, at);
  function send(): void {
    for (const player of audience === 'everyone' ? players.values() : audience) {
      if (!player.exists || (anchor instanceof LiveHandle && !anchor.isVisibleTo(player))) continue;
      if (!at || isWithinNotice(needs, player, at, meters)) needs.engine.send(player.id, message);
    }
  }
  needs.writes.push(send, undefined, plugin);
}
