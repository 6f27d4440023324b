import { join, resolve } from 'node:path';
import { inputLines } from '../commands/input-lines.ts';
import { failItem, print } from '../commands/output.ts';
import { type Flags, resolveSettings } from '../serve/settings.ts';
import { type Connection, connectToServer } from './connection.ts';
import { Reader } from './reader.ts';
import { converse } from './terminal.ts';
import { CODE_LENGTH_MAX, type Language } from './wire.ts';

export type ReplFlags = Flags & { lang: Language; world?: string };

/** A line that fails does not stop the rest, but the command then exits with a failure. */
async function runPiped(connection: Connection): Promise<void> {
  let number = 0;
  const reader = new Reader(connection, (message) => failItem(`line ${number}: ${message}`));
  connection.onPrinted = (lines) => void print(`${lines.join('\n')}\n`);
  for await (const lines of inputLines(process.stdin, { lengthMax: CODE_LENGTH_MAX })) {
    for (const line of lines) {
      number++;
      if (!(await reader.take(line))) return;
    }
  }
  const { length } = reader.unfinished;
  if (length > 0) failItem(`The input ended, and what starts on line ${number - length + 1} is not complete.`);
}

export async function runRepl({ lang: language, world, ...flags }: ReplFlags): Promise<void> {
  const data = resolve(resolveSettings(flags, process.env).data);
  const connection = await connectToServer(data, { language, world });
  try {
    if (process.stdin.isTTY) await converse(connection, language, join(data, `repl-history.${language}.txt`));
    else await runPiped(connection);
  } finally {
    connection.close();
  }
}
