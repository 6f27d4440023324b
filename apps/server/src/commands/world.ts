import { Command } from 'commander';
import type { Flags } from '../serve/settings.ts';
import { dataCommand, worldOption } from './data.ts';
import { datsOption } from './dats-option.ts';
import { addGenerateCommand } from './world-generate.ts';
import { parseLandblock, showLandblock } from './world-landblock.ts';

export function worldCommand(): Command {
  const world = new Command('world').description('make a world, or ask about one');
  addGenerateCommand(world);
  const ground = dataCommand('ground', 'answer each "x y" line on standard input with the height of the ground there')
    .option('--world <id>', 'a world that the settings file lists')
    .addOption(datsOption().makeOptionMandatory(false))
    .option('--adt <dir>', "a folder of ADT tiles to ask instead, in that format's own axes and yards")
    .option('--map <name>', 'with --adt: the NAME in NAME_42_29.adt')
    .action(async (flags: Flags, command: Command) => (await import('./world-ground.ts')).answerGround(flags, command));
  world.addCommand(ground);
  world
    .command('landblock')
    .description("print a landblock's objects, buildings, rooms and scenery as JSON")
    .argument('<id>', 'a landblock, such as 0xA9B4 or 0xA9B4FFFF', parseLandblock)
    .addOption(datsOption())
    .action(showLandblock);
  world.addCommand(
    dataCommand('bake', "write new dats that hold the builders' terrain and the dat models that they placed", 'dats')
      .addOption(worldOption())
      .requiredOption('--out <dir>', 'the folder to write to')
      .action(async (flags: Flags) => (await import('./world-bake.ts')).bakeWorld(flags)),
  );
  return world;
}
