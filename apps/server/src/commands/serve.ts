import { Command } from 'commander';
import { bannerOf } from '../serve/banner.ts';
import { createLogger } from '../serve/logger.ts';
import { misspeltVariables, resolveSettings, settingOptions } from '../serve/settings.ts';

/** Service managers kill what has not stopped in time, some after five seconds. */
const STOP_WAIT_MS = 4500;

async function serve(flags: Record<string, unknown>): Promise<void> {
  const settings = resolveSettings(flags, process.env);
  const log = await createLogger(settings.logLevel);
  if (settings.config !== undefined) log.info(`Settings were read from ${settings.config}`);
  for (const warning of misspeltVariables(process.env)) log.warn(warning);
  // Loaded only here, so that the other commands start quickly.
  const { startServer } = await import('../serve/server.ts');
  const server = await startServer(settings, log);
  const stopping = new Promise((resolve) => process.on('SIGINT', resolve).on('SIGTERM', resolve));
  process.stdout.write(bannerOf(settings, server));
  await stopping;
  log.info('Stopping');
  setTimeout(() => {
    log.error('Stopping took too long, so the last changes may not be saved');
    process.exit(1);
  }, STOP_WAIT_MS);
  await server.close();
  process.exit(0); // a plugin may have left a timer or a socket open
}

export function serveCommand(): Command {
  const command = new Command('serve')
    .description('Run a world and print the link to it.')
    .addHelpText(
      'after',
      '\nEach flag is also an environment variable and a key in the settings file:\n--log-level is PORTALSPACE_LOG_LEVEL and log-level.',
    )
    .action(serve);
  for (const option of settingOptions()) command.addOption(option);
  return command;
}
