import { Command, Option } from 'commander';
import { measureMinds } from '../minds.ts';
import { type CrowdOptions, measureCrowd } from './crowd.ts';
import { measureParameters } from './parameters.ts';

const PARTS = ['crowd', 'minds', 'parameters'] as const;
const TARGETS = { scriptMs: 3, ratio: 1.5, bytesBelow: 8 };

async function benchCharacters(options: CrowdOptions & { json?: boolean; only?: string }): Promise<void> {
  const runs = (part: (typeof PARTS)[number]): boolean => (options.only ?? part) === part;
  const crowd = runs('crowd') ? await measureCrowd(options) : undefined;
  const minds = runs('minds') ? await measureMinds() : undefined;
  const parameters = runs('parameters') ? await measureParameters() : undefined;
  const misses = [
    crowd &&
      crowd.scriptMs > TARGETS.scriptMs &&
      `${crowd.figures} figures: ${crowd.scriptMs} ms of JavaScript a frame, for a target of ${TARGETS.scriptMs}`,
    minds &&
      minds.ratio > TARGETS.ratio &&
      `Planning: ${minds.ratio} times the cost of behaviours, for a target of ${TARGETS.ratio}`,
    parameters &&
      parameters.bytes >= TARGETS.bytesBelow &&
      `A parameter: ${parameters.bytes} bytes, for a target of under ${TARGETS.bytesBelow}`,
  ].filter(Boolean);
  if (options.json) return console.log(JSON.stringify({ crowd, minds, parameters, misses }, undefined, 2));
  for (const [name, row] of Object.entries({ crowd, minds, parameters })) if (row) console.table({ [name]: row });
  console.log(misses.join('\n') || 'The targets are met.');
}

export function charactersCommand(): Command {
  return new Command('characters')
    .description('A crowd of animated figures in a browser, creatures that plan, and the bytes of a parameter.')
    .option('--json', 'print JSON')
    .addOption(new Option('--only <part>', 'run one part').choices(PARTS))
    .option('--figures <count>', 'in the crowd', Number, 200)
    .option('--model <file>', 'a humanoid .glb for the crowd, in place of a mannequin of 53 bones')
    .addOption(new Option('--quality <preset>', 'the preset').choices(['low', 'medium', 'high']).default('high'))
    .action(benchCharacters);
}
