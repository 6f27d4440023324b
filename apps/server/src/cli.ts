import { Refusal } from '@portalspace/common';
import { hidePasswords } from '@portalspace/store/address';
import { Command } from 'commander';
import { restoreFlags } from './commands/npm-flags.ts';
import { serveCommand } from './commands/serve.ts';
import { VERSION } from './installation.ts';

const program = new Command('portalspace')
  .description('A self-hosted multiplayer 3D world.')
  .version(VERSION)
  .showSuggestionAfterError();
// A server has no use for the other commands' code.
const commands = process.argv[2] === 'serve' ? [serveCommand()] : (await import('./commands/all.ts')).allCommands();
for (const command of commands) program.addCommand(command);

function hidePasswordsIn(command: Command): void {
  command
    .configureOutput({ outputError: (text, write) => write(hidePasswords(text)) })
    .commands.forEach(hidePasswordsIn);
}
hidePasswordsIn(program);

// A reader such as `head` may stop before we do.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
  process.exit(0);
});

try {
  await program.parseAsync(restoreFlags(program, process.argv.slice(2), process.env), { from: 'user' });
} catch (error) {
  if (!(error instanceof Refusal)) throw error;
  process.stderr.write(`error: ${hidePasswords(error.message)}\n`, () => process.exit(1));
}
