// Who this tab plays. Tokens are kept by name, so that two tabs can be two players.
import { foldName, NAME_LENGTH_MAX } from '@portalspace/protocol';
import { browserMemory, tabMemory } from './memory.ts';
import type { PageOptions } from './page-options.ts';

/** Without a name, a spectator. */
export interface Identity {
  name?: string;
  invite?: string;
}

const tokenKey = (name: string): string => `token:${foldName(name)}`;

export const tokenOf = ({ name }: Identity): string | undefined => name && browserMemory.get(tokenKey(name));

/** Undefined forgets it. */
export const rememberToken = (name: string, token: string | undefined): void =>
  browserMemory.set(tokenKey(name), token);

/** Leaves a token that no server knows, so that coming back under this name asks for the password. */
export const rememberSignOut = (name: string): void => rememberToken(name, 'signed-out');

/** To offer on the welcome screen. */
export const lastName = (): string => browserMemory.get('name') ?? '';

/** From the link, else as before this tab was reloaded. A viewpoint or a world alone always spectates. */
export function knownIdentity({ name, invite, viewpoint, world }: PageOptions): Identity {
  const spectates = viewpoint !== undefined || world !== undefined;
  return { name: name ?? (spectates ? undefined : tabMemory.get('name')), invite: invite ?? tabMemory.get('invite') };
}

export function rememberIdentity({ name, invite }: Identity, token: string): void {
  tabMemory.set('invite', invite);
  if (name) {
    tabMemory.set('name', name);
    browserMemory.set('name', name);
    rememberToken(name, token);
  }
  // What the link said may have been refused, and would be again after a reload.
  const url = new URL(location.href);
  for (const [key, value] of Object.entries({ name, invite })) {
    if (!value || !url.searchParams.has(key) || url.searchParams.get(key) === value) continue;
    url.searchParams.set(key, value);
    history.replaceState(null, '', url);
  }
}

/** A link that joins as "Ada 2", or with the next number that nobody `present` has. */
export function linkToAnotherPlayer(name: string, present: string[], invite: string | undefined): string {
  const stem = name
    .replace(/ \d+$/, '')
    .slice(0, NAME_LENGTH_MAX - 4)
    .toWellFormed();
  let number = 2;
  while (present.includes(`${stem} ${number}`)) number++;
  const query = new URLSearchParams({ name: `${stem} ${number}`, ...(invite && { invite }) });
  return new URL(`?${query}`, location.href).href;
}

/** Goes to the welcome screen, keeping only the invite. */
export function startOver(): void {
  tabMemory.set('name', undefined);
  const url = new URL(location.href);
  const invite = url.searchParams.get('invite');
  url.search = invite ? new URLSearchParams({ invite }).toString() : '';
  url.hash = '';
  location.assign(url);
}
