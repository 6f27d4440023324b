import { resolve } from 'node:path';
import { Refusal } from '@portalspace/common';
import { DEFAULT_SEED, DEFAULT_SIZE, SEED_MAX, SIZE_MAX } from '@portalspace/island';
import type { Command } from 'commander';
import { writeGeneratedWorld } from '../world-writer.ts';

function wholeNumber(flag: string, min: number, max: number): (text: string) => number {
  return (text) => {
    const value = /^\s*\d+\s*$/.test(text) ? Number(text) : NaN;
    if (value >= min && value <= max) return value;
    throw new Refusal(`${flag} must be a whole number from ${min} to ${max}, not ${JSON.stringify(text)}.`);
  };
}

export function addGenerateCommand(world: Command): void {
  world
    .command('generate')
    .description('generate an island as a pair of dats and a world.json')
    .requiredOption('--out <dir>', 'the folder to write to')
    .option('--seed <n>', 'the same seed gives the same bytes', wholeNumber('--seed', 0, SEED_MAX), DEFAULT_SEED)
    .option(
      '--size <landblocks>',
      `landblocks a side, 1 to ${SIZE_MAX}`,
      wholeNumber('--size', 1, SIZE_MAX),
      DEFAULT_SIZE,
    )
    .action(async ({ out, seed, size }: { out: string; seed: number; size: number }) => {
      if (out.trim() === '') throw new Refusal('--out needs a folder. Give . for the current one.');
      await writeGeneratedWorld(out, { seed, size });
      console.log(`Generated ${size} × ${size} landblocks from seed ${seed} in ${resolve(out)}`);
    });
}
