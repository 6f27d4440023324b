import { Command } from 'commander';
import { bodiesCommand } from './bodies/command.ts';
import { charactersCommand } from './characters/command.ts';
import { faultsCommand } from './faults/command.ts';
import { importCommand } from './import/command.ts';
import { mapCommand } from './map.ts';
import { moverCommand } from './mover.ts';
import { netCommand } from './net/command.ts';
import { npcsCommand } from './npcs.ts';
import { planetCommand } from './planet/command.ts';
import { playersCommand } from './players/command.ts';
import { pluginsCommand } from './plugins.ts';
import { renderCommand } from './render/command.ts';
import { rasterCommand } from './render/raster.ts';
import { picturesCommand } from './render/pictures.ts';
import { scriptsCommand } from './scripts/command.ts';
import { soakCommand } from './soak/command.ts';
import { worldCommand } from './world/command.ts';
import { worldsCommand } from './worlds/command.ts';
import { walkersCommand } from './walkers.ts';

await new Command('bench')
  .description('Benchmarks. docs/performance.md has their method and results.')
  .addCommand(netCommand())
  .addCommand(soakCommand())
  .addCommand(faultsCommand())
  .addCommand(pluginsCommand())
  .addCommand(scriptsCommand())
  .addCommand(playersCommand())
  .addCommand(mapCommand())
  .addCommand(moverCommand())
  .addCommand(renderCommand())
  .addCommand(rasterCommand())
  .addCommand(worldCommand())
  .addCommand(worldsCommand())
  .addCommand(planetCommand())
  .addCommand(picturesCommand())
  .addCommand(walkersCommand())
  .addCommand(npcsCommand())
  .addCommand(charactersCommand())
  .addCommand(bodiesCommand())
  .addCommand(importCommand())
  .parseAsync();
