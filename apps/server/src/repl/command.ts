import { Option, type Command } from 'commander';
import { dataCommand } from '../commands/data.ts';
import type { ReplFlags } from './run.ts';
import { LANGUAGES } from './wire.ts';

export function replCommand(): Command {
  return dataCommand('repl', 'Evaluate each line of stdin in the running server, with ctx in scope.')
    .addOption(new Option('--lang <name>', 'the language of the lines').choices(LANGUAGES).default('js'))
    .option('--world <id>', 'an open world or instance (default: the first)')
    .action(async (flags: ReplFlags) => (await import('./run.ts')).runRepl(flags));
}
