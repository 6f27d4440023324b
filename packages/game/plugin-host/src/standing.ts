// Who gets a name that several plugins want. A name opens its settings and its storage, and a script chooses its own.
import type { Candidate } from './instance.ts';
import { describeGrant, readRights, RIGHTS_KEY } from './rights.ts';

type Settings = object | false | undefined;

const [BORROWED_NAME, SCRIPT, BUILT_IN, GRANTED, TRUSTED] = [0, 1, 2, 3, 4];

/** The higher wins. */
export function standingOf({ replaceable, sandboxed, plugin }: Candidate, settings: Settings): number {
  if (!sandboxed) return replaceable ? BUILT_IN : TRUSTED;
  if (sandboxed.label !== plugin.name) return BORROWED_NAME;
  return readRights(Reflect.get(settings || {}, RIGHTS_KEY)).grants.has('replace') ? GRANTED : SCRIPT;
}

/** Throws if a script would be given settings that are meant for another file, or rights that make no sense. */
export function checkStanding(candidate: Candidate, settings: Settings): void {
  if (standingOf(candidate, settings) !== BORROWED_NAME || Object.keys(settings || {}).length === 0) return;
  throw new Error(
    `plugin-settings has a section for ${candidate.plugin.name}, which a script is given only if its file or folder has that name too.`,
  );
}

export const BUILT_IN_KEEPS_NAME = `a built-in plugin has that name. ${describeGrant('replace')}`;
