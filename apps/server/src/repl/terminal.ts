import { readFileSync, writeFileSync } from 'node:fs';
import { clearLine, type CompleterResult, createInterface, cursorTo } from 'node:readline';
import { Refusal } from '@portalspace/common';
import { completedPartOf } from '@portalspace/protocol';
import { warn } from '../commands/output.ts';
import type { Connection } from './connection.ts';
import { Reader } from './reader.ts';

const HISTORY_MAX = 1000;

function readHistory(file: string): string[] {
  try {
    return readFileSync(file, 'utf8').split('\n').filter(Boolean).toReversed();
  } catch {
    return [];
  }
}

/** Reads lines from a person, with history and completion, until they leave. */
export async function converse(connection: Connection, language: string, historyFile: string): Promise<void> {
  const { stdin, stdout, stderr } = process;
  const reader = new Reader(connection, (message) => stderr.write(`error: ${message}\n`));
  const prompt = `${connection.world} ${language}> `;
  let isBusy = false;

  async function complete(code: string): Promise<CompleterResult> {
    // A tab at the start of a line is indentation, as in pasted code.
    if (code.trim() === '') return [[`${code}  `], code];
    const { names = [] } = isBusy ? {} : await connection.ask({ type: 'complete', code });
    return [names, completedPartOf(code, names)];
  }

  const terminal = createInterface({
    input: stdin,
    output: stdout,
    history: readHistory(historyFile),
    historySize: HISTORY_MAX,
    removeHistoryDuplicates: true,
    completer: (code: string, done: (error: null, result: CompleterResult) => void) =>
      void complete(code).then(
        (result) => done(null, result),
        () => done(null, [[], code]),
      ),
  });
  let isOpen = true;
  terminal.once('close', () => (isOpen = false));

  function showPrompt(): void {
    terminal.setPrompt(reader.unfinished.length > 0 ? '... '.padStart(prompt.length) : prompt);
    if (isOpen) terminal.prompt(true);
  }

  terminal.on('history', function keep(history) {
    try {
      writeFileSync(historyFile, `${history.toReversed().join('\n')}\n`, { mode: 0o600 });
    } catch (error) {
      terminal.off('history', keep);
      warn(`The history is not kept: ${(error as Error).message}`);
    }
  });
  terminal.on('SIGINT', () => {
    if (isBusy) return connection.interrupt();
    if (terminal.line === '' && reader.unfinished.length === 0) stdout.write('\n(Ctrl+D leaves.)\n');
    reader.unfinished = [];
    for (const name of ['e', 'u']) terminal.write(null, { ctrl: true, name });
    showPrompt();
  });
  connection.onPrinted = (lines) => {
    cursorTo(stdout, 0);
    clearLine(stdout, 0);
    stdout.write(`${lines.join('\n')}\n`);
    if (!isBusy) showPrompt();
  };
  let hasStopped = false;
  void connection.closed.then(() => {
    hasStopped = true;
    terminal.close();
  });

  stdout.write('ctx is in scope. Type .help for help.\n');
  showPrompt();
  for await (const line of terminal) {
    isBusy = true;
    if (!(await reader.take(line))) return terminal.close();
    isBusy = false;
    showPrompt();
  }
  stdout.write('\n');
  if (hasStopped) throw new Refusal('The server has stopped.');
}
