import { once } from 'node:events';
import { writeFile } from 'node:fs/promises';
import { SourceMap } from 'node:module';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import { WebSocket } from 'ws';
import { eventually, join as joinGame } from '../accounts/support.ts';
import { serveGame } from './support.ts';

const PLUGIN = `import { definePlugin } from 'portalspace';

interface Sum { total: number }

export default definePlugin({
  name: 'adder',
  apiVersion: 1,
  setup(ctx) {
    ctx.commands.add('add', {
      help: 'Adds',
      run({ player }) {
        const sum: Sum = { total: 0 };
        for (const term of [1, 2]) sum.total += term;
        player.tell(\`The sum is \${sum.total}\`);
      },
    });
  },
});
`;
const BREAK_LINE = PLUGIN.split('\n').findIndex((line) => line.includes('player.tell'));

/** Speaks the protocol that Chrome's DevTools and VS Code do. */
async function attach(url: string) {
  const socket = new WebSocket(url);
  onTestFinished(() => socket.terminate());
  const messages: any[] = [];
  socket.on('message', (text: Buffer) => messages.push(JSON.parse(text.toString())));
  await once(socket, 'open');
  async function take(fits: (message) => boolean) {
    await eventually(() => messages.some(fits)).toBe(true);
    return messages.splice(messages.findIndex(fits), 1)[0];
  }
  let lastId = 0;
  async function call(method: string, params = {}) {
    const id = ++lastId;
    socket.send(JSON.stringify({ id, method, params }));
    return (await take((message) => message.id === id)).result;
  }
  const event = async (name: string, fits = (_params) => true) =>
    (await take(({ method, params }) => method === name && fits(params))).params;
  await call('Debugger.enable');
  return { call, event };
}

test('a breakpoint in a TypeScript plugin holds for longer than the time limit, and outlasts a reload', async () => {
  const env = { NODE_OPTIONS: '--inspect-port=0' };
  const game = await serveGame({ 'plugins/adder.ts': PLUGIN }, { args: ['--inspect'], env });
  onTestFinished(game.stop);
  const { bot, heard, ask } = await joinGame(game.server, { name: 'Ada' });
  const { call, event } = await attach(/ws:\S+/.exec(game.server.logs())![0]);

  const isPlugin = ({ url }) => url.includes('adder.ts');
  const { url, sourceMapURL } = await event('Debugger.scriptParsed', isPlugin);
  const payload = await (await fetch(sourceMapURL)).json();
  const file = join(game.folder, 'plugins/adder.ts');
  expect([new URL(payload.sources[0], url).href, payload.sourcesContent]).toEqual([pathToFileURL(file).href, [PLUGIN]]);
  const map = new SourceMap(payload);
  const sourceLineOf = (line: number, column: number) => (map.findEntry(line, column) as any).originalLine;
  const lineNumber = Array.from({ length: 200 }, (_, line) => sourceLineOf(line, 8)).indexOf(BREAK_LINE);
  await call('Debugger.setBreakpointByUrl', { url, lineNumber });

  for (const total of [40, 41]) {
    bot.say('/add');
    const [{ location, callFrameId }] = (await event('Debugger.paused')).callFrames;
    expect(sourceLineOf(location.lineNumber, location.columnNumber)).toBe(BREAK_LINE);
    const { result } = await call('Debugger.evaluateOnCallFrame', {
      callFrameId,
      expression: `sum.total += ${total - 3}`,
    });
    expect(result.value).toBe(total);
    // A blocked thread's time counts as a third, so this is past a handler's second.
    if (total === 40) await delay(3600);
    await call('Debugger.resume');
    await eventually(() => heard).toContain(`The sum is ${total}`);
    if (total === 41) break;
    await writeFile(file, `${PLUGIN}// Saved again.\n`);
    await eventually(game.server.logs).toContain('Plugin adder was reloaded');
  }
  expect(await ask('/plugins', 'adder')).not.toContain('disabled');
});
