import { check, cut } from '@portalspace/plugin-host';
import { type EventData, eventMessage, type ServerMessage } from '@portalspace/protocol';
import type { Player, TellOptions } from '@portalspace/sdk';
import { z } from 'zod';
import { color, label } from '../schemas.ts';

/** What a plugin or the server says to a player is cut to this many characters. */
const TOLD_LENGTH_MAX = 8192;

type Style = Partial<Omit<EventData['chat'], 'text'>>;

const player = z.custom<Player>((given) => (given as Player | undefined)?.kind === 'player');
const optionsSchema = z.strictObject({
  from: z.union([label, player], 'expected a name or a player').optional(),
  color: color.optional(),
});

/** Keys that it lacks are left off the wire. */
export function chatMessage(text: unknown, { from = '', color: tint, channel }: Style = {}): ServerMessage {
  return eventMessage('chat', {
    from,
    text: cut(String(text), TOLD_LENGTH_MAX),
    ...(tint !== undefined && { color: tint }),
    ...(channel !== undefined && { channel }),
  });
}

/** Nothing if its sender is muted. `lines.forEach(player.tell)` gives an index for the options, which counts as none. */
export function toldMessage(text: unknown, options: TellOptions | undefined, usual?: Style): ServerMessage | undefined {
  if (typeof options !== 'object') return chatMessage(text, usual);
  const { from, color: tint = usual?.color } = check(optionsSchema, options, 'tell');
  if (typeof from === 'object' && !from.can('chat')) return undefined;
  return chatMessage(text, { ...usual, from: typeof from === 'object' ? from.name : from, color: tint });
}
