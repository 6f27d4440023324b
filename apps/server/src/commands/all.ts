import type { Command } from 'commander';
import { replCommand } from '../repl/command.ts';
import { botsCommand } from './bots.ts';
import { datCommand } from './dat.ts';
import { dataCommands } from './data.ts';
import { exportCommand } from './export.ts';
import { modelCommand } from './model.ts';
import { newCommand } from './new.ts';
import { packCommand } from './pack.ts';
import { pluginCommand } from './plugin.ts';
import { renderCommand } from './render.ts';
import { replayCommand } from './replay.ts';
import { serveCommand } from './serve.ts';
import { worldCommand } from './world.ts';

/** In the order of the help. */
export const allCommands = (): Command[] => [
  newCommand(),
  serveCommand(),
  packCommand(),
  exportCommand(),
  renderCommand(),
  pluginCommand(),
  replCommand(),
  modelCommand(),
  botsCommand(),
  replayCommand(),
  datCommand(),
  worldCommand(),
  ...dataCommands(),
];
