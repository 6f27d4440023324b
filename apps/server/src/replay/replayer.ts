import { loadJolt } from '@portalspace/bodies';
import { createReadStream } from 'node:fs';
import { createInterface } from 'node:readline';
import { type OpenedWorld, openEntry } from '@portalspace/catalog/node';
import { Refusal } from '@portalspace/common';
import { describeFileError } from '@portalspace/common/node';
import { loadChunkContents } from '@portalspace/runtime';
import {
  applyCommand,
  createSimulation,
  endTick,
  hashSimulation,
  type Simulation,
  stepSimulation,
} from '@portalspace/sim';
import type { WorldSource } from '@portalspace/space';
import { z } from 'zod';
import { VERSION } from '../installation.ts';
import { endSchema, hashDats, headerSchema, type RecordedCommand, reviveShape, tickSchema } from './recording.ts';

const lineSchema = z.union([tickSchema, headerSchema, endSchema]);

type Header = z.infer<typeof headerSchema>;

export interface ReplayOptions {
  /** Where the dats are now, if they have moved. */
  dats?: string;
  /** Replays only the world or the instance with this id, or the instances of this template. */
  world?: string;
}

export interface Replayed {
  id: string;
  ticks: number;
  hash: string;
}

export interface ReplayResult {
  worlds: Replayed[];
  /** The last line was unfinished, as when the server was killed. */
  cutShort: boolean;
}

interface Track {
  header: Header;
  opened: OpenedWorld;
  sim: Simulation;
  result: Replayed;
}

async function* readLines(path: string): AsyncGenerator<string, void> {
  try {
    for await (const line of createInterface({ input: createReadStream(path), crlfDelay: Infinity }))
      if (line.trim()) yield line.trim();
  } catch (error) {
    throw new Refusal(`${path} ${describeFileError(error)}`);
  }
}

function parseLine<T>(schema: z.ZodType<T>, line: string | void): T | undefined {
  try {
    return schema.parse(JSON.parse(line ?? ''));
  } catch {
    return undefined;
  }
}

async function runTick(sim: Simulation, source: WorldSource, commands: RecordedCommand[]): Promise<string> {
  for (const command of commands) {
    if (command.type === 'jolt') await loadJolt();
    if (command.type === 'load') {
      const { chunk, groundEdits = [] } = command;
      const contents = await loadChunkContents({ source, groundEditsOf: () => groundEdits }, chunk);
      applyCommand(sim, { type: 'load', chunk, contents });
    } else
      applyCommand(
        sim,
        command.type === 'shape' ? { ...command, shape: command.shape && reviveShape(command.shape) } : command,
      );
  }
  stepSimulation(sim);
  const hash = hashSimulation(sim);
  endTick(sim);
  return hash;
}

/** The worlds that a recording's tracks run on. Instances share their template's. */
class Sources {
  readonly #path: string;
  readonly #options: ReplayOptions;
  readonly #opened = new Map<string, OpenedWorld>();

  constructor(path: string, options: ReplayOptions) {
    this.#path = path;
    this.#options = options;
  }

  async open({ world, sha256 }: Header): Promise<OpenedWorld> {
    const key = JSON.stringify(world);
    const known = this.#opened.get(key);
    if (known) return known;
    const { dats: folder } = this.#options;
    const opened = await openEntry(world.type === 'dats' && folder !== undefined ? { ...world, folder } : world);
    this.#opened.set(key, opened);
    const dats = opened.dats?.folder;
    if (!dats || (await hashDats(dats)) === sha256) return opened;
    throw new Refusal(
      `${this.#path} was recorded on other dats than those now in ${dats.path}. Name the right ones with --dats.`,
    );
  }

  async close(): Promise<void> {
    for (const opened of this.#opened.values()) await opened.close();
  }
}

function refuseDifference({ header, opened, sim, result }: Track, recorded: string, hasMany: boolean): Refusal {
  const hasChanged = header.fileRevision !== undefined && header.fileRevision !== opened.fileRevision;
  return new Refusal(
    `Tick ${sim.tick}${hasMany ? ` of ${header.id}` : ''} differs: its state hash is ${result.hash}, and ${recorded} was recorded. ` +
      `Every tick before it matches.${hasChanged ? " The world's files have changed since. Put back those that were served." : ''}`,
  );
}

async function replayLines(path: string, sources: Sources, wanted: string | undefined): Promise<ReplayResult> {
  const replayed: ReplayResult = { worlds: [], cutShort: false };
  /** One that is skipped has nothing. */
  const tracks = new Map<number, Track | undefined>();
  const ids: string[] = [];
  let ticks = 0;
  const damaged = (): Refusal =>
    new Refusal(`${path} is damaged at tick ${ticks + 1}. Every tick before that matches.`);

  async function begin(header: Header): Promise<Track | undefined> {
    const { id, seed } = header;
    ids.push(id);
    if (wanted !== undefined && id !== wanted && !id.startsWith(`${wanted}#`)) return undefined;
    const [opened, sim] = [await sources.open(header), createSimulation({ seed })];
    const result = { id, ticks: 0, hash: hashSimulation(sim) };
    replayed.worlds.push(result);
    return { header, opened, sim, result };
  }

  async function step({ track: number, commands, hash }: z.infer<typeof tickSchema>): Promise<void> {
    if (!tracks.has(number)) throw damaged();
    const track = tracks.get(number);
    if (!track) return;
    track.result.hash = await runTick(track.sim, track.opened.source, commands).catch(() => Promise.reject(damaged()));
    if (track.result.hash !== hash) throw refuseDifference(track, hash, ids.length > 1);
    track.result.ticks++;
    ticks++;
  }

  for await (const line of readLines(path)) {
    if (replayed.cutShort) throw damaged();
    const read = parseLine(lineSchema, line);
    if (!read) replayed.cutShort = true;
    else if ('format' in read) tracks.set(read.track, await begin(read));
    else if ('ended' in read) tracks.delete(read.ended);
    else await step(read);
  }
  if (replayed.worlds.length > 0) return replayed;
  throw new Refusal(`${path} has no world ${JSON.stringify(wanted)}. It has ${ids.join(', ')}.`);
}

async function checkHeader(path: string): Promise<void> {
  const lines = readLines(path);
  const first = (await lines.next()).value;
  await lines.return();
  // Another version's header may have other fields.
  const { version } = parseLine(headerSchema.pick({ format: true, version: true }), first) ?? {};
  if (version !== undefined && version !== VERSION) {
    throw new Refusal(
      `${path} was recorded by Portalspace version ${version}, and this is ${VERSION}. Replay it with the version that recorded it.`,
    );
  }
  if (!parseLine(headerSchema, first))
    throw new Refusal(`${path} is not a recording. Make one with serve --record FILE.`);
}

/** Feeds each recorded inbox to a simulation alone. A difference, other dats or another version is a `Refusal`. */
export async function replay(path: string, options: ReplayOptions): Promise<ReplayResult> {
  await checkHeader(path);
  const sources = new Sources(path, options);
  try {
    return await replayLines(path, sources, options.world?.toLowerCase());
  } finally {
    await sources.close();
  }
}
