// PowerShell drops the `--` of `npm start -- --dats DIR`. npm then takes the flag for a setting of its own, which it
// passes on as `npm_config_dats=true`, and leaves the value among the arguments.
import { isTypoOf, Refusal } from '@portalspace/common';
import type { Command } from 'commander';

const PREFIX = 'npm_config_';

function findCommand(command: Command, [word, ...rest]: string[]): { command: Command; operands: string[] } {
  const inner = command.commands.find((other) => other.name() === word);
  return inner ? findCommand(inner, rest) : { command, operands: word === undefined ? [] : [word, ...rest] };
}

/** The arguments as they were typed, if npm started this process and took flags that were meant for it. */
export function restoreFlags(program: Command, args: string[], env: NodeJS.ProcessEnv): string[] {
  const isOurScript =
    ['start', 'cli'].includes(env.npm_lifecycle_event ?? '') && env.npm_package_name === program.name();
  if (!isOurScript || args.some((word) => word.startsWith('--'))) return args;
  const { command, operands } = findCommand(program, args);
  const [complete, waiting]: string[][] = [[], []];
  for (const [variable, value] of Object.entries(env)) {
    if (!variable.toLowerCase().startsWith(PREFIX)) continue;
    const name = variable.slice(PREFIX.length).toLowerCase().replaceAll('_', '-');
    const option = command.options.find((other) => other.name() === name);
    if (option?.required && value === 'true') waiting.push(`--${name}`);
    else if (option?.required) complete.push(`--${name}=${value}`);
    // A misspelt flag goes on too, to be refused.
    else if (value === 'true' && command.options.some((other) => isTypoOf(name, other.name())))
      complete.push(`--${name}`);
  }
  if (waiting.length === 0) return [...args, ...complete];
  if (waiting.length === 1 && operands.length === 1 && !command.registeredArguments.some(({ required }) => required))
    return [...args.slice(0, -1), `${waiting[0]}=${operands[0]}`, ...complete];
  const words = args.slice(0, args.length - operands.length).join(' ');
  throw new Refusal(
    `npm took ${waiting.join(' and ')} for its own, as it does in PowerShell, and which value belongs to which is lost. ` +
      `Start the command with "node scripts/cli.mjs ${words}" instead.`,
  );
}
