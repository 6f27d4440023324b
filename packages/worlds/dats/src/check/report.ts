import { formatId } from '@portalspace/common';
import { type Checkup, isSound } from './check.ts';
import type { Verdict } from './facts.ts';
import { Findings } from './findings.ts';

/** A value in a fact's line is cut to this, so that the report carries no more than a glimpse of a record. */
const VALUE_CHARACTERS_MAX = 160;

const figure = (value: number): string => value.toLocaleString('en-US');
const counted = (count: number, noun: string): string => `${figure(count)} ${noun}${count === 1 ? '' : 's'}`;
const indent = (lines: string[]): string[] => lines.map((line) => `  ${line}`);

function section(title: string, { count, lines }: Findings): string[] {
  return count === 0 ? [] : ['', `${title}: ${figure(count)}`, ...indent(lines)];
}

function show(value: unknown, inHex: boolean): string {
  if (value === undefined) return 'nothing';
  const text = JSON.stringify(value, (_, item: unknown) => (inHex && typeof item === 'number' ? formatId(item) : item));
  return text.length > VALUE_CHARACTERS_MAX ? `${text.slice(0, VALUE_CHARACTERS_MAX)}…` : text;
}

function listFailures(failed: Verdict[]): Findings {
  const findings = new Findings();
  for (const { fact, found } of failed) {
    const { dat, type, id, field, op, value, source, level } = fact;
    const inHex = JSON.stringify(value).includes('"0x');
    const subject = [dat, type, id, field, op, `(${source}, ${level}):`].filter(Boolean).join(' ');
    findings.add(subject, `expected ${show(value, inHex)}, found ${show(found, inHex)}`);
  }
  return findings;
}

function describeFacts({ files, verdicts }: Checkup): string[] {
  if (!verdicts) return ['', 'Retail facts: skipped, since these are not retail files.'];
  const failed = verdicts.filter(({ holds }) => !holds);
  const others = files.filter(({ isFinal }) => !isFinal);
  return [
    '',
    `Retail facts: ${verdicts.length - failed.length} of ${verdicts.length} hold.`,
    ...indent(
      others.map(({ name }) => `${name} is not the final 2017 version, so the facts about it are only advisory.`),
    ),
    ...section('Failed facts', listFailures(failed.filter(({ counts }) => counts))),
    ...section('Advisory facts that differ', listFailures(failed.filter(({ counts }) => !counts))),
  ];
}

function describeResult(checkup: Checkup): string {
  const { damage, gaps, verdicts } = checkup;
  const failed = verdicts?.filter(({ holds, counts }) => counts && !holds).length;
  const parts = [`${figure(damage.count)} damaged`, counted(gaps.count, 'gap')];
  if (failed !== undefined) parts.push(counted(failed, 'failed fact'));
  return `Result: ${isSound(checkup) ? 'passed' : 'FAILED'}; ${parts.join(', ')}.`;
}

/** Plain text for a bug report: ids, counts and single values, with no path and no asset. */
export function formatReport(checkup: Checkup, program: string): string {
  const { files, types, damage, gaps } = checkup;
  const fileLines = files.map(
    ({ name, header, entries, iteration }) =>
      `${name}: ${figure(header.fileSize)} bytes, ${counted(entries, 'record')}, iteration ${iteration ?? 'unknown'}`,
  );
  const typeLines = [...types]
    .toSorted(([a], [b]) => (a < b ? -1 : 1))
    .map(
      ([type, { records, damaged }]) =>
        `${(type === 'other' ? 'Read, but not parsed' : type).padEnd(20)} ${figure(records).padStart(8)}` +
        (damaged > 0 ? `  ${figure(damaged)} damaged` : ''),
    );
  return [
    program,
    '',
    'Files',
    ...indent(fileLines),
    '',
    'Records',
    ...indent(typeLines),
    ...section('Damage', damage),
    ...section('Gaps, which a world goes on without', gaps),
    ...describeFacts(checkup),
    '',
    describeResult(checkup),
    '',
  ].join('\n');
}
