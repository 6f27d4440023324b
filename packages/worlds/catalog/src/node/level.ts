import { type Level, type Marker, openLevel } from '@portalspace/level/node';
import type { StoredPlacement } from '@portalspace/sdk';
import { chunkAt, MARKER_KEY_PREFIX, outdoorCellAt, plainMapLooks } from '@portalspace/space';
import type { EntryOf } from '../entry.ts';
import type { OpenedWorld, OpenOptions } from './opened.ts';

/** Its key follows from its name, so its entity keeps its `data` from one save of the file to the next. */
function placementOf({ name, archetype, position, props, traits, isGuess }: Marker): StoredPlacement {
  return {
    key: (isGuess ? 'empty:' : MARKER_KEY_PREFIX) + name,
    archetype,
    position: { ...position, cell: outdoorCellAt(position.x, position.y) },
    props,
    traits,
  };
}

function worldOf({ source, places, revision, files, plan, spawn, markers, watch }: Level): OpenedWorld {
  const placements = markers.map(placementOf);
  return {
    source,
    name: '',
    places,
    fileRevision: revision,
    files,
    plan,
    placements: {
      load: (chunk) => Promise.resolve(placements.filter(({ position: { x, y } }) => chunkAt(x, y) === chunk)),
    },
    watch: (onChange) => watch((next) => onChange(worldOf(next))),
    findSpawn: () => Promise.resolve(spawn),
    createMapLooks: () => plainMapLooks([0, 0, 0]),
    close: () => Promise.resolve(),
  };
}

export async function openLevelEntry(
  { file, scale }: EntryOf<'level'>,
  { cacheFolder, onProblem }: OpenOptions,
): Promise<OpenedWorld> {
  return worldOf(await openLevel(file, { scale, cacheFolder, onProblem }));
}
