import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Command, InvalidArgumentError } from 'commander';
import { hasNats, hasPostgres } from '../../../../tests/support/services.ts';
import { median, quantile, round } from '../statistics.ts';
import { runOrdeal } from './ordeal.ts';

const RESUME_SECONDS_MAX = 5;
const WHOLE_MAX = 100_000;

async function benchFaults({ json, faults, seed }: { json?: boolean; faults: number; seed: number }): Promise<void> {
  if (!hasPostgres() || !hasNats()) return void (process.exitCode = 1);
  // An exit ends the nodes and the services, and a signal alone would not.
  for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => process.exit(1));
  const folder = await mkdtemp(join(tmpdir(), 'portalspace-faults-'));
  const { resumeSeconds: resumes, ...verdict } = await runOrdeal({ faults, seed, folder, onRound: console.error });
  const resumeSeconds = {
    deaths: resumes.length,
    median: round(median(resumes) ?? NaN),
    worst: round(quantile(resumes, 1) ?? NaN),
    overTarget: resumes.filter((seconds) => seconds > RESUME_SECONDS_MAX).length,
  };
  const { lostWrites, doubledItems, doubleOwners, otherProblems, acknowledgedWrites, journeys } = verdict;
  const problems = [...lostWrites, ...doubledItems, ...doubleOwners, ...otherProblems];
  if (problems.length === 0) await rm(folder, { recursive: true, force: true });
  else console.error(`The nodes' logs are in ${folder}.`);
  if (problems.length > 0) process.exitCode = 1;
  if (json) return console.log(JSON.stringify({ seed, ...verdict, resumeSeconds }, undefined, 2));
  console.table(verdict.faults);
  console.table({ [`Seconds until play resumed (target ${RESUME_SECONDS_MAX})`]: resumeSeconds });
  console.log(`${acknowledgedWrites} writes were acknowledged, and ${journeys} journeys made.`);
  console.log(
    problems.join('\n') || 'No acknowledged write was lost, no item was doubled, and no two owners committed.',
  );
}

function parseWhole(text: string): number {
  if (Number.isInteger(Number(text)) && Number(text) >= 1 && Number(text) <= WHOLE_MAX) return Number(text);
  throw new InvalidArgumentError(`Give a whole number from 1 to ${WHOLE_MAX}.`);
}

export function faultsCommand(): Command {
  return new Command('faults')
    .description('Kills, pauses and cuts off the parts of a cluster while players trade and travel.')
    .option('--json', 'print JSON')
    .option('--faults <number>', 'how many', parseWhole, 1000)
    .option('--seed <number>', 'chooses the faults and the trades', parseWhole, 1)
    .action(benchFaults);
}
