import { Command } from 'commander';

export function replayCommand(): Command {
  return new Command('replay')
    .description('Run a recording again, and check the state hash of every tick.')
    .argument('<file>', 'made by serve --record')
    .option('--dats <dir>', 'where the dats are now, if they have moved')
    .option('--data <dir>', 'the same, for the bundled world: the data folder that holds it')
    .action(async (file: string, { dats, data }: { dats?: string; data?: string }) => {
      const [{ replay }, { bundledWorldFolder }] = await Promise.all([
        import('../replay/replayer.ts'),
        import('../serve/served-world.ts'),
      ]);
      const { ticks, hash, cutShort } = await replay(file, dats ?? (data && bundledWorldFolder(data)));
      if (cutShort) console.error('The recording ends in the middle of a tick, as it does when a server is killed.');
      console.log(`Replayed ${ticks} ticks, and every state hash matches. The last is ${hash}.`);
    });
}
