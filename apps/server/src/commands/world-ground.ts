import { existsSync } from 'node:fs';
import { openAdtGround } from '@portalspace/adt';
import { openEntry, type WorldEntry } from '@portalspace/catalog/node';
import { Refusal } from '@portalspace/common';
import { createSourceTerrain, type Terrain } from '@portalspace/space';
import type { Command } from 'commander';
import { bundledWorldFolder } from '../serve/served-world.ts';
import { resolveForWorld } from '../serve/settings.ts';
import { inputLines } from './input-lines.ts';
import { print, warn } from './output.ts';

const NUMBER = /^[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[-+]?\d+)?$/i;

/** Anything but two numbers is no position, which the terrain has a code for. */
function parsePoint(line: string): number[] {
  const fields = line.trim().split(/\s*[,;]\s*|\s+/);
  return fields.length === 2 && fields.every((field) => NUMBER.test(field)) ? fields.map(Number) : [NaN, NaN];
}

async function answerLine(terrain: Terrain, line: string): Promise<string> {
  const [x, y] = parsePoint(line);
  await terrain.load?.(x, y);
  const ground = terrain.groundAt(x, y);
  return `${JSON.stringify(ground.ok ? { ok: true, z: ground.z } : ground)}\n`;
}

interface GroundOptions {
  dats?: string;
  adt?: string;
  map?: string;
  world?: string;
  data?: string;
  config?: string;
}

/** The island is the one in the data folder, or else the one that `serve` would generate there. */
function findListedEntry({ world = '', data, config }: GroundOptions): WorldEntry {
  const settings = resolveForWorld({ data, config, world }, process.env);
  const { entry } = settings.world;
  const folder = bundledWorldFolder(settings.data);
  return entry.type === 'island' && existsSync(folder) ? { type: 'dats', folder } : entry;
}

async function openGround(
  options: GroundOptions,
  command: Command,
): Promise<{ terrain: Terrain; close?: () => Promise<void> }> {
  const { dats: folder, adt, map, world } = options;
  // A PORTALSPACE_DATS in the environment is there for other commands.
  const given = (['dats', 'adt', 'world'] as const).filter((name) => command.getOptionValueSource(name) === 'cli');
  if (given.length > 1) throw new Refusal(`Give either --${given[0]} or --${given[1]}, not both.`);
  if (adt !== undefined) {
    if (map === undefined) throw new Refusal('--adt needs --map NAME, for tiles named like NAME_42_29.adt.');
    return { terrain: await openAdtGround(adt, map, warn) };
  }
  if (map !== undefined) throw new Refusal('--map needs --adt DIR, the folder that holds its tiles.');
  if (world === undefined && folder === undefined)
    throw new Refusal('Name the ground to ask: --dats DIR, --world ID, or --adt DIR --map NAME.');
  const entry: WorldEntry = world === undefined ? { type: 'dats', folder: folder! } : findListedEntry(options);
  const { source, terrain = createSourceTerrain(source), close } = await openEntry(entry, { onProblem: warn });
  return { terrain, close };
}

/** Answer n belongs to line n. Blank lines at the very end are an editor's habit, and get none. */
export async function answerGround(options: GroundOptions, command: Command): Promise<void> {
  const { terrain, close } = await openGround(options, command);
  let blanks = 0;
  for await (const lines of inputLines(process.stdin)) {
    let answers = '';
    for (const line of lines) {
      if (line.trim() === '') {
        blanks++;
        continue;
      }
      for (; blanks > 0; blanks--) {
        await print(answers);
        answers = await answerLine(terrain, '');
      }
      answers += await answerLine(terrain, line);
    }
    await print(answers);
  }
  await close?.();
}
