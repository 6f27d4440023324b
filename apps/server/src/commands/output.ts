import { rename, rm, writeFile } from 'node:fs/promises';
import { Refusal } from '@portalspace/common';
import { describeFileError } from '@portalspace/common/node';

/** Resolves once the text has left the process, so that a slow reader holds us back and an exit cuts nothing off. */
export function print(text: string): Promise<void> {
  return new Promise((resolve) => process.stdout.write(text, () => resolve()));
}

/** Indented, but with each list or object of plain values on one line. */
export function printJson(value: unknown, replacer?: (key: string, value: unknown) => unknown): Promise<void> {
  const flat = /[[{]\n[^[\]{}]*\n *[\]}]/g;
  return print(`${JSON.stringify(value, replacer, 2).replace(flat, (part) => part.replace(/\n */g, ' '))}\n`);
}

export function warn(message: string): void {
  process.stderr.write(`warning: ${message}\n`);
}

/** For one item of many: the command goes on with the rest, and exits with a failure. */
export function failItem(message: string): void {
  process.stderr.write(`error: ${message}\n`);
  process.exitCode = 1;
}

/** A line for each row, with each column as wide as its widest cell. */
export function formatColumns(rows: string[][]): string {
  const widths = rows[0].map((_, column) => rows.reduce((width, row) => Math.max(width, row[column].length), 0));
  const format = (row: string[]): string => row.map((cell, column) => cell.padEnd(widths[column])).join('  ');
  return rows.map((row) => `${format(row).trimEnd()}\n`).join('');
}

/** The file is whole, or is left as it was. */
export async function replaceFile(
  path: string,
  text: Iterable<string> | AsyncIterable<string | Uint8Array>,
): Promise<void> {
  const staging = `${path}.${process.pid}.tmp`;
  try {
    await writeFile(staging, text, { flush: true });
    await rename(staging, path);
  } catch (error) {
    await rm(staging, { force: true }).catch(() => {});
    throw new Refusal(`Nothing was exported: ${path} ${describeFileError(error)}`);
  }
}

export const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`;

/** A name that does for a file, a folder and an npm package. */
export const slugOf = (name: string): string =>
  name
    .normalize('NFKD')
    .toLowerCase()
    .replace(/\p{M}/gu, '')
    .match(/[a-z\d]+/g)
    ?.join('-')
    .slice(0, 64) ?? 'game';
