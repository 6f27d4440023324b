import { Command } from 'commander';

export function replayCommand(): Command {
  return new Command('replay')
    .description('Run a recording again, and check the state hash of every tick.')
    .argument('<file>', 'made by serve --record')
    .option('--dats <dir>', 'where the dats are now, if they have moved')
    .option('--data <dir>', 'the same, for the bundled world: the data folder that holds it')
    .option('--world <id>', 'only this world or instance, or the instances of this template')
    .action(async (file: string, { dats, data, world }: { dats?: string; data?: string; world?: string }) => {
      const [{ replay }, { bundledWorldFolder }] = await Promise.all([
        import('../replay/replayer.ts'),
        import('../serve/served-world.ts'),
      ]);
      const { worlds, cutShort } = await replay(file, { dats: dats ?? (data && bundledWorldFolder(data)), world });
      if (cutShort) console.error('The recording ends in the middle of a tick, as it does when a server is killed.');
      for (const { id, ticks, hash } of worlds)
        console.log(
          `Replayed ${ticks} ticks${worlds.length > 1 ? ` of ${id}` : ''}, and every state hash matches. The last is ${hash}.`,
        );
    });
}
