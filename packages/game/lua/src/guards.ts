// What a script may do to players only with a grant.
import { oneLine } from '@portalspace/common';
import { foldCase, ownerOf } from '@portalspace/plugin-api';
import { assertGranted } from '@portalspace/plugin-host';
import type { EventMap } from '@portalspace/sdk';
import type { Allowance } from './allowance.ts';

export const fieldOf = (value: unknown, key: string): unknown =>
  typeof value === 'object' && value !== null ? Reflect.get(value, key) : undefined;

/** Whatever has no width cannot set one name apart from another. */
const asShown = (name: string): string =>
  foldCase(oneLine(name).replace(/\p{Default_Ignorable_Code_Point}/gu, '')).trim();

/** `own` is a name that it may use freely. */
export function checkName(allowance: Allowance, name: unknown, own?: unknown): void {
  if (name === undefined || name === own || allowance.rights.grants.has('impersonate')) return;
  if (typeof name !== 'string' || allowance.census.names.has(asShown(name)))
    assertGranted(allowance.rights, 'impersonate');
}

/** A click on the map runs it as whoever has clicked, who may be an admin. */
function checkMapCommand(allowance: Allowance, command: unknown): void {
  const name = typeof command === 'string' ? foldCase(command.slice(1).split(/\s/, 1)[0]) : '';
  if (command !== undefined && !allowance.commands.has(name)) assertGranted(allowance.rights, 'commands');
}

/** Of the engine's events. A later handler, such as one that keeps a list of guests, relies on every other field. */
const WRITABLE: { [Name in keyof EventMap]?: readonly (keyof EventMap[Name])[] } = {
  playerAdmitted: ['at'],
  chat: ['text', 'from', 'color', 'cancelled'],
  use: ['cancelled'],
  teleport: ['to', 'cancelled'],
  mapViewed: ['players', 'pins', 'travelCommand'],
};

function checkWritable(name: string, key: unknown): void {
  const event = /^event:(\w+)$/.exec(name)?.[1];
  if (event === undefined || event === 'custom') return;
  const writable: readonly unknown[] = WRITABLE[event as keyof EventMap] ?? [];
  if (!writable.includes(key))
    throw new TypeError(
      `"${String(key)}" of ${event} is read-only. A handler may change ${writable.join(', ') || 'nothing'}.`,
    );
}

/** Before a field of the event with this name, or an item of one of its lists, is changed. */
export function checkWrite(allowance: Allowance, name: string, key: unknown, value: unknown): void {
  checkWritable(name, key);
  if (name === 'event:chat' && key !== 'cancelled' && key !== 'color') assertGranted(allowance.rights, 'impersonate');
  if (name === 'event:mapViewed' && key === 'travelCommand') checkMapCommand(allowance, value);
  const pins = name === 'event:mapViewed.pins' ? [value] : name === 'event:mapViewed' && key === 'pins' ? value : [];
  for (const pin of Array.isArray(pins) ? pins : []) checkMapCommand(allowance, fieldOf(pin, 'command'));
}

/** A service keeps what it is given until the owner ends, which a table that poses as one never does. */
export function checkOwner(name: string, owner: unknown): void {
  if (typeof owner !== 'object' || owner === null || !ownerOf(owner))
    throw new TypeError(`${name} takes ctx, or a scope, as its first argument.`);
}
