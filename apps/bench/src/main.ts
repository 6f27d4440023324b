import { Command } from 'commander';
import { moverCommand } from './mover.ts';
import { netCommand } from './net/command.ts';
import { soakCommand } from './soak/command.ts';

await new Command('bench')
  .description('Benchmarks. docs/performance.md has their method and results.')
  .addCommand(netCommand())
  .addCommand(soakCommand())
  .addCommand(moverCommand())
  .parseAsync();
