import { Refusal } from '@portalspace/common';
import { Command } from 'commander';
import { botsCommand } from './commands/bots.ts';
import { datCommand } from './commands/dat.ts';
import { dataCommands } from './commands/data.ts';
import { modelCommand } from './commands/model.ts';
import { newCommand } from './commands/new.ts';
import { restoreFlags } from './commands/npm-flags.ts';
import { packCommand } from './commands/pack.ts';
import { pluginCommand } from './commands/plugin.ts';
import { replayCommand } from './commands/replay.ts';
import { serveCommand } from './commands/serve.ts';
import { worldCommand } from './commands/world.ts';
import { VERSION } from './installation.ts';

const program = new Command('portalspace')
  .description('A self-hosted multiplayer 3D world.')
  .version(VERSION)
  .showSuggestionAfterError()
  .addCommand(newCommand())
  .addCommand(serveCommand())
  .addCommand(packCommand())
  .addCommand(pluginCommand())
  .addCommand(modelCommand())
  .addCommand(botsCommand())
  .addCommand(replayCommand())
  .addCommand(datCommand())
  .addCommand(worldCommand());
for (const command of dataCommands()) program.addCommand(command);

// A reader such as `head` may stop before we do.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
  process.exit(0);
});

try {
  await program.parseAsync(restoreFlags(program, process.argv.slice(2), process.env), { from: 'user' });
} catch (error) {
  if (!(error instanceof Refusal)) throw error;
  process.stderr.write(`error: ${error.message}\n`, () => process.exit(1));
}
