import type { Command } from 'commander';
import { measureInstances } from './instances.ts';
import { measureLevelDownload } from './level-download.ts';
import { measureReady } from './ready.ts';
import { commandOfParts } from './row.ts';

export const worldsCommand = (): Command =>
  commandOfParts('worlds', "What a game's worlds and instances cost, against their targets.", {
    instances: measureInstances,
    level: measureLevelDownload,
    ready: measureReady,
  });
