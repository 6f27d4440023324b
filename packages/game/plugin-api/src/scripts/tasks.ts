// Which scripts a world should be running, given the placements that are alive in it.
import { idOfHolder } from '@portalspace/protocol';
import type { ScriptList, SpawnedEntity, StoredPlacement } from '@portalspace/sdk';
import type { Task } from './script-run.ts';

type Living = readonly { placement: StoredPlacement; entity: SpawnedEntity }[];

const idOfCopy = (name: string, copy: string): string => `${idOfHolder({ kind: 'prefab', name })} ${copy}`;

/** Of every script in the world, loaded or not. */
export function idsIn({ world, things, prefabs }: ScriptList): Set<string> {
  return new Set([
    ...(world ? ['world'] : []),
    ...things.map((key) => idOfHolder({ kind: 'thing', key })),
    ...prefabs.flatMap(({ name, copies }) => copies.map(([copy]) => idOfCopy(name, copy))),
  ]);
}

/** A copy of a prefab waits until all its pieces are there. */
export function tasksOf({ world, prefabs }: ScriptList, living: Living): Task[] {
  const tasks: Task[] = world ? [{ id: 'world', holder: 'world', label: 'the world', script: world, things: [] }] : [];
  const pieces = new Map<string, Living[number][]>();
  for (const { placement, entity } of living) {
    const { key, archetype, script, part } = placement;
    const id = idOfHolder({ kind: 'thing', key });
    if (script) tasks.push({ id, holder: id, label: entity.name || `a ${archetype}`, script, things: [entity] });
    const copy = part && idOfCopy(part.prefab, part.copy);
    if (copy) pieces.set(copy, [...(pieces.get(copy) ?? []), { placement, entity }]);
  }
  for (const { name, script, copies } of prefabs) {
    for (const [copy, count] of copies) {
      const id = idOfCopy(name, copy);
      if (pieces.get(id)?.length !== count) continue;
      const inOrder = pieces.get(id)!.toSorted((a, b) => a.placement.part!.piece - b.placement.part!.piece);
      const things = inOrder.map(({ entity }) => entity);
      tasks.push({ id, holder: idOfHolder({ kind: 'prefab', name }), label: `the prefab ${name}`, script, things });
    }
  }
  return tasks;
}

export const isSameTask = (a: Task, b: Task): boolean =>
  JSON.stringify(a.script) === JSON.stringify(b.script) &&
  a.things.length === b.things.length &&
  a.things.every((thing, at) => thing === b.things[at]);
