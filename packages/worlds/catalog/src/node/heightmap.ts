import { unwatchFile, watchFile } from 'node:fs';
import { readHeightmap } from '@portalspace/heightmap';
import { findStart, hostLand, terrainOfField } from '@portalspace/land/host';
import { parsePlace } from '@portalspace/space';
import type { EntryOf } from '../entry.ts';
import { worldOfLand } from './land.ts';
import type { OpenedWorld, OpenOptions } from './opened.ts';

const WATCH_PERIOD_MS = 300;
/** An editor writes a large image in pieces. It is read once it has not changed for this long. */
const QUIET_MS = 500;

/** Calls `onChange` with each newer world that the files give. A save that cannot be read changes nothing. */
function watchImages(
  entry: EntryOf<'heightmap'>,
  options: OpenOptions,
  first: string,
  onChange: (next: OpenedWorld) => void,
): () => void {
  const paths = [entry.file, entry.texture ?? []].flat();
  let revision: string | undefined = first;
  let timer: NodeJS.Timeout | undefined;
  let reading = Promise.resolve();
  let isStopped = false;
  async function reopen(): Promise<void> {
    const next = await openHeightmap(entry, options);
    if (isStopped || next.fileRevision === revision) return;
    revision = next.fileRevision;
    onChange(next);
  }
  const report = (error: Error): void => options.onProblem?.(`${error.message} The world stays as it was.`);
  function onTouch(): void {
    clearTimeout(timer);
    timer = setTimeout(() => void (reading = reading.then(reopen).catch(report)), QUIET_MS).unref();
  }
  for (const path of paths) watchFile(path, { interval: WATCH_PERIOD_MS, persistent: false }, onTouch);
  return () => {
    isStopped = true;
    clearTimeout(timer);
    for (const path of paths) unwatchFile(path, onTouch);
  };
}

export async function openHeightmap(entry: EntryOf<'heightmap'>, options: OpenOptions): Promise<OpenedWorld> {
  const { type, sea, scenery = true } = entry;
  const { revision, ...map } = await readHeightmap(entry);
  const start = await findStart(map.field, map.field.bounds, sea);
  const spawn = parsePlace(entry.spawn ?? '') ?? start;
  return {
    ...worldOfLand(hostLand({ ...map, type, sea, scenery: Number(scenery), spawn }), start),
    terrain: await terrainOfField(map.field),
    fileRevision: revision,
    watch: (onChange) => watchImages(entry, options, revision, onChange),
  };
}
