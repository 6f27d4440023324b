import { loadJolt } from '@portalspace/bodies';
import { createReadStream } from 'node:fs';
import { createInterface } from 'node:readline';
import { openEntry } from '@portalspace/catalog/node';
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
import type { z } from 'zod';
import { VERSION } from '../installation.ts';
import { hashDats, headerSchema, type RecordedCommand, reviveShape, tickSchema } from './recording.ts';

export interface ReplayResult {
  ticks: number;
  hash: string;
  /** The last line was unfinished, as when the server was killed. */
  cutShort: boolean;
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

async function replayTicks(
  path: string,
  lines: AsyncGenerator<string, void>,
  sim: Simulation,
  source: WorldSource,
): Promise<ReplayResult> {
  const result: ReplayResult = { ticks: 0, hash: hashSimulation(sim), cutShort: false };
  const damaged = (): Refusal =>
    new Refusal(`${path} is damaged at tick ${result.ticks + 1}. Every tick before that matches.`);
  for await (const line of lines) {
    if (result.cutShort) throw damaged();
    const recorded = parseLine(tickSchema, line);
    result.cutShort = !recorded;
    if (!recorded) continue;
    result.hash = await runTick(sim, source, recorded.commands).catch(() => Promise.reject(damaged()));
    if (result.hash !== recorded.hash) {
      throw new Refusal(
        `Tick ${sim.tick} differs: its state hash is ${result.hash}, and ${recorded.hash} was recorded. Every tick before it matches.`,
      );
    }
    result.ticks++;
  }
  return result;
}

/** Feeds a recorded inbox to a simulation alone. A difference, other dats or another version is a `Refusal`. */
export async function replay(path: string, datsPath: string | undefined): Promise<ReplayResult> {
  const lines = readLines(path);
  const first = (await lines.next()).value;
  const header = parseLine(headerSchema, first);
  // Another version's header may have other fields.
  const { version } = parseLine(headerSchema.pick({ format: true, version: true }), first) ?? {};
  if (version !== undefined && version !== VERSION) {
    throw new Refusal(
      `${path} was recorded by Portalspace version ${version}, and this is ${VERSION}. Replay it with the version that recorded it.`,
    );
  }
  if (!header) throw new Refusal(`${path} is not a recording. Make one with serve --record FILE.`);
  const hasMoved = header.world.type === 'dats' && datsPath !== undefined;
  const world = await openEntry(hasMoved ? { type: 'dats', folder: datsPath } : header.world);
  try {
    const dats = world.dats?.folder;
    if (dats && (await hashDats(dats)) !== header.sha256) {
      throw new Refusal(
        `${path} was recorded on other dats than those now in ${dats.path}. Name the right ones with --dats.`,
      );
    }
    return await replayTicks(path, lines, createSimulation({ seed: header.seed }), world.source);
  } finally {
    await world.close();
  }
}
