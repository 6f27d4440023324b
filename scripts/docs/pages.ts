import { readFileSync } from 'node:fs';
import { apiReference } from './reference.ts';

/** A block of code that follows a link to a file in examples/ is that file. */
const QUOTATION = /(\]\(\.\.\/(examples\/[^)]+)\):\n\n```\w+\n).*?(^```$)/gms;

/** By path from the root: what each page that is made from the code should say. */
export function generatedPages(): Record<string, string> {
  const tutorial = readFileSync('docs/tutorial.md', 'utf8').replace(
    QUOTATION,
    (_, opening: string, path: string, closing: string) => opening + readFileSync(path, 'utf8') + closing,
  );
  return { 'docs/api.md': apiReference(), 'docs/tutorial.md': tutorial };
}
