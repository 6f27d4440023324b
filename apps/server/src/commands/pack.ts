import { Command } from 'commander';
import { type Flags, settingOptions } from '../serve/settings.ts';

export function packCommand(): Command {
  const command = new Command('pack')
    .description("Put a game's settings, plugins, art and edits into one file, a cart, also while the server runs.")
    .requiredOption('--out <file>', 'the cart to write, such as game.cart')
    .option('--private-files', 'also pack dats and ADT tiles, if they are yours to share')
    .action(async (flags: Flags) => (await import('../cart/pack.ts')).packGame(flags));
  for (const option of settingOptions(['data', 'database', 'plugins', 'dats'])) command.addOption(option);
  return command;
}
