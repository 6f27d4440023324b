import { Command } from 'commander';
import { netCommand } from './net/command.ts';

await new Command('bench')
  .description('Benchmarks. docs/performance.md has their method and results.')
  .addCommand(netCommand())
  .parseAsync();
