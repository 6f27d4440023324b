// Builders' scripts among the edits: saving one, whose it is, and what a running world needs to know of them.
import {
  type Blueprint,
  type BuildOrder,
  chunkOfPlacement,
  isSameText,
  type SavedScript,
  type ScriptHolder,
  type ScriptText,
} from '@portalspace/protocol';
import type { ChunkKey } from '@portalspace/space';
import type { BuiltWorld } from './built-world.ts';
import type { EditSet } from './edit-set.ts';
import { type Change, Declined, type Entry, isSame, labelOf, scriptsIn } from './entries.ts';

type PlacementEntry = Entry & { kind: 'placement' };

/** What has a script, as it is now. */
interface Held {
  label: string;
  script: SavedScript | undefined;
  chunks?: ChunkKey[];
  /** The entry that gives it another script, or none. */
  with(script: SavedScript | undefined): Entry;
}

export const stamp = ({ language, code }: ScriptText, author: string): SavedScript => ({
  language,
  code,
  author,
  savedAt: new Date().toISOString(),
});

/** A script stays whose it was while its text does. A new text, or a new copy, is the builder's. */
export function withAuthor<Made extends Blueprint>(made: Made, earlier: Blueprint | undefined, author: string): Made {
  if (!made.script) return made;
  return { ...made, script: isSameText(made.script, earlier?.script) ? earlier!.script : stamp(made.script, author) };
}

/** For comparing with what a builder has seen, who may not have heard yet how the server stamped it. */
export const unstamped = <Made extends Blueprint>(made: Made | undefined): Made | undefined =>
  made?.script ? { ...made, script: { language: made.script.language, code: made.script.code } } : made;

/** Nothing if the thing or the prefab is not there. */
export async function findHeld(world: BuiltWorld, holder: ScriptHolder): Promise<Held | undefined> {
  const { edits } = world;
  if (holder.kind !== 'thing') {
    const name = holder.kind === 'prefab' ? holder.name : '';
    if (name && !edits.at<Entry>({ kind: 'prefab', name }).value) return undefined;
    return {
      label: name ? `prefab ${name}` : 'the world',
      script: edits.scriptOf(name),
      with: (value) => ({ kind: 'script', name, value }),
    };
  }
  const { key, chunk } = holder;
  const edited = (): PlacementEntry['value'] => edits.at<PlacementEntry>({ kind: 'placement', key }).value;
  const imported = edited() ? undefined : (await world.importedIn(chunk)).find((other) => other.key === key);
  const placement = edited() ? edited()!.placement : imported;
  if (!placement) return undefined;
  const landblock = chunkOfPlacement(placement);
  return {
    label: labelOf(placement),
    script: placement.script,
    chunks: [landblock],
    with: (script) => ({ kind: 'placement', key, value: { landblock, placement: { ...placement, script } } }),
  };
}

/** Only a change of the script itself is a conflict, so a thing may be moved while its script is being written. */
export async function planScript(
  world: BuiltWorld,
  { holder, before, after }: BuildOrder & { type: 'script' },
  author: string,
  authorOf: (entry: Entry) => string | undefined,
): Promise<{ label: string; landblocks?: ChunkKey[]; entries: Entry[] }> {
  const held = await findHeld(world, holder);
  if (!held) throw new Declined('conflict', 'That has been deleted in the meantime, so the script was not saved.');
  if (!isSameText(held.script, before)) {
    const who = authorOf(held.with(held.script)) ?? 'Someone';
    throw new Declined('conflict', `${who} has changed this script in the meantime, so yours was not saved.`);
  }
  return {
    label: `${after ? 'Save' : 'Remove'} the script of ${held.label}`,
    landblocks: held.chunks,
    entries: (after ?? before) ? [held.with(after && stamp(after, author))] : [],
  };
}

function nameOf(entry: Entry): string | undefined {
  if (entry.kind === 'ground' || entry.kind === 'work') return undefined;
  if (entry.kind !== 'placement') return entry.name ? `prefab ${entry.name}` : 'the world';
  return entry.value?.placement && `${labelOf(entry.value.placement)} (${entry.key})`;
}

/** A line for each change that has given something another script, or taken one away. */
export function describeScriptChanges(changes: readonly Change[]): string[] {
  return changes.flatMap(({ before, after }) => {
    const [old, now] = [scriptsIn(before), scriptsIn(after)];
    if (isSame(old, now)) return [];
    const lines = now.reduce((sum, { code }) => sum + code.trimEnd().split('\n').length, 0);
    const what = now.length > 0 ? `${lines} ${lines === 1 ? 'line' : 'lines'}` : 'removed';
    return `${nameOf(after) ?? nameOf(before)}: ${what}`;
  });
}

/** Gives every script what `rewrite` makes of it, and removes those of which it makes nothing. */
export async function rewriteScripts(
  edits: EditSet,
  rewrite: (script: SavedScript, label: string) => Promise<SavedScript | undefined> | SavedScript | undefined,
): Promise<void> {
  const entries: Entry[] = [];
  for (const entry of edits.scripted) {
    const again = async <Made extends Blueprint>(made: Made): Promise<Made> => ({
      ...made,
      script: made.script && (await rewrite(made.script, nameOf(entry)!)),
    });
    if (entry.kind === 'script') entries.push({ ...entry, value: await rewrite(entry.value!, nameOf(entry)!) });
    if (entry.kind === 'prefab') entries.push({ ...entry, value: await Promise.all(entry.value!.map(again)) });
    if (entry.kind === 'placement')
      entries.push({ ...entry, value: { ...entry.value!, placement: await again(entry.value!.placement!) } });
  }
  edits.set(entries);
}
