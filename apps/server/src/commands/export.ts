import { Command } from 'commander';
import { type Flags, settingOptions } from '../serve/settings.ts';

export function exportCommand(): Command {
  const command = new Command('export')
    .description('Write a game as a static site, which one player plays in a browser with no server.')
    .requiredOption('--out <dir>', 'the folder to write, such as site')
    .option('--public', 'also export dats and ADT tiles, if they are yours to share')
    .action(async (flags: Flags) => (await import('../export/export.ts')).exportGame(flags));
  for (const option of settingOptions(['data', 'database', 'plugins', 'dats', 'spawn', 'bare', 'url']))
    command.addOption(option);
  return command;
}
