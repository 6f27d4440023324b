import { Command } from 'commander';
import { IDLE_PLUGINS, measureLiving } from './scripts/living.ts';

async function benchPlugins(): Promise<void> {
  const { saveToLiveMs, slowestSaveMs, idleTickMs, idleTickPercent, idleProcessMs } = await measureLiving(
    'ts',
    'island',
  );
  console.log(`Save to live: median ${saveToLiveMs.toFixed(0)} ms, slowest ${slowestSaveMs.toFixed(0)} ms`);
  console.log(`${IDLE_PLUGINS} idle plugins, time in the tick: ${idleTickMs} ms, ${idleTickPercent}% of a tick`);
  console.log(`${IDLE_PLUGINS} idle plugins, CPU of the whole process: ${idleProcessMs} ms a tick`);
}

export function pluginsCommand(): Command {
  return new Command('plugins')
    .description('The time from saving a plugin to a player seeing it, and the cost of idle plugins.')
    .action(benchPlugins);
}
