import { url as debuggerUrl, open as openInspector } from 'node:inspector';
import { resolve } from 'node:path';
import { Refusal } from '@portalspace/common';
import { Command } from 'commander';
import { createLogger } from '../serve/logger.ts';
import { type Flags, misspeltVariables, resolveSettings, settingOptions } from '../serve/settings.ts';

function listenForDebugger(): void {
  if (debuggerUrl() === undefined) openInspector();
  if (debuggerUrl() === undefined)
    throw new Refusal(`Port ${process.debugPort} is in use. Choose another with NODE_OPTIONS=--inspect-port=9230.`);
}

async function serve(cart: string | undefined, flags: Flags): Promise<void> {
  if (flags.inspect) listenForDebugger();
  const settings =
    cart === undefined
      ? resolveSettings(flags, process.env)
      : await (await import('../cart/unpacking.ts')).unpackCart(cart, flags);
  const log = await createLogger(settings.logLevel);
  if (settings.config !== undefined) log.info(`Settings were read from ${settings.config}`);
  if (cart !== undefined) log.info(`The cart's saves are in ${resolve(settings.data)}`);
  for (const warning of misspeltVariables(process.env)) log.warn(warning);
  // Loaded only here, so that the other commands start quickly.
  const { runServer } = await import('../serve/run.ts');
  await runServer(settings, log);
  process.exit(0); // a plugin may have left a timer or a socket open
}

export function serveCommand(): Command {
  const command = new Command('serve')
    .description('Run a game and print the link to it.')
    .argument('[cart]', 'a file that "pack" made (default: the game in this folder, or else the island)')
    .addHelpText(
      'after',
      '\nEach flag is also an environment variable and a key in the settings file:\n--log-level is PORTALSPACE_LOG_LEVEL and log-level.',
    )
    .action(serve);
  for (const option of settingOptions()) command.addOption(option);
  command.option(
    '--inspect',
    'let a debugger attach on 127.0.0.1:9229, and turn off the time limits on TypeScript plugins',
  );
  return command.option(
    '--trust',
    "run a cart's TypeScript and JavaScript, which can do all that you can on this machine",
  );
}
