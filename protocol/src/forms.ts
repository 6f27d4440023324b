import type { ClientMessage } from './messages.ts';

/** What submits a panel. Each goes in a frame of its own, since together they may be too long for one. */
export function fillMessages(id: string, values: Record<string, string>): ClientMessage<'fill'>[] {
  const given = Object.entries(values);
  // No field has an empty id, so this leaves them all as they are.
  const filled = given.length > 0 ? given : [['', '']];
  return filled.map(([field, text], index) => ({
    type: 'fill',
    id,
    field,
    text: text.toWellFormed(),
    last: index === filled.length - 1,
  }));
}
