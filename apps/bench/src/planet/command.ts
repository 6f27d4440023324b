import type { Command } from 'commander';
import { commandOfParts } from '../worlds/row.ts';
import { measureDrive } from './drive.ts';
import { measureJumps } from './jumps.ts';
import { measureStart } from './start.ts';

export const planetCommand = (): Command =>
  commandOfParts('planet', "A planet's start, jumps to its middle and far corner, and a 100 km drive.", {
    start: measureStart,
    jumps: measureJumps,
    drive: measureDrive,
  });
