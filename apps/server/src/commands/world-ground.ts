import { openAdtGround } from '@portalspace/adt';
import { Refusal } from '@portalspace/common';
import type { Terrain } from '@portalspace/space';
import { createDatTerrain } from '@portalspace/dats';
import { openWorld } from '@portalspace/dats/node';
import type { Command } from 'commander';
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
}

async function openGround(
  { dats: path, adt, map }: GroundOptions,
  command: Command,
): Promise<{ terrain: Terrain; close?: () => Promise<void> }> {
  if (adt !== undefined) {
    // A PORTALSPACE_DATS in the environment is there for other commands.
    if (command.getOptionValueSource('dats') === 'cli') throw new Refusal('Give either --dats or --adt, not both.');
    if (map === undefined) throw new Refusal('--adt needs --map NAME, for tiles named like NAME_42_29.adt.');
    return { terrain: await openAdtGround(adt, map, warn) };
  }
  if (map !== undefined) throw new Refusal('--map needs --adt DIR, the folder that holds its tiles.');
  if (path === undefined) throw new Refusal('Name the ground to ask: --dats DIR, or --adt DIR --map NAME.');
  const { dats, records, region } = await openWorld(path, warn);
  return { terrain: createDatTerrain(records, region), close: () => dats.close() };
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
