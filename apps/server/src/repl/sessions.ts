// The server's end of `portalspace repl`.
import { unlink } from 'node:fs/promises';
import type { Socket } from 'node:net';
import { join } from 'node:path';
import { isSameSecret } from '@portalspace/accounts';
import type { Logger } from '@portalspace/common';
import { JavaScriptConsole } from '@portalspace/loader';
import { messageOf } from '@portalspace/plugin-host';
import * as rules from '@portalspace/rules';
import type { Game, GameWorld } from '@portalspace/runtime';
import { z } from 'zod';
import { inputLines } from '../commands/input-lines.ts';
import { allWorlds, findOpenWorld } from '../serve/locate.ts';
import { Console, ConsolePlugin } from './console.ts';
import { createSandboxedConsole } from './sandboxed.ts';
import { type Answer, CODE_LENGTH_MAX, knockFileOf, type Language, LANGUAGES, type Request } from './wire.ts';

interface Parts {
  game: Game;
  data: string;
  pluginsFolder: string;
  key: string;
  log: Logger;
}

const HELLO_WAIT_MS = 10_000;
/** JSON takes up to six characters for one. */
const LINE_LENGTH_MAX = 6 * CODE_LENGTH_MAX + 100;
/** A command that has stopped reading is dropped once this much waits for it. */
const UNSENT_BYTES_MAX = 64 * 1024 * 1024;

const helloSchema = z.object({
  key: z.string(),
  knock: z.uuid(),
  language: z.enum(LANGUAGES),
  world: z.string().optional(),
});

/** The consoles of one world. They share a plugin, and so `ctx.storage`, and they outlast every connection. */
function openConsoles(world: GameWorld, pluginsFolder: string): Record<Language, Console> & { clear(): Promise<void> } {
  const newScope = (): JavaScriptConsole => new JavaScriptConsole({ 'portalspace/plugins': rules }, pluginsFolder);
  let scope = newScope();
  const plugin = new ConsolePlugin(world, '(repl)', pluginsFolder, (given) => scope.programOf(given));
  return {
    js: new Console(plugin, (ctx, print) => scope.open(ctx, print)),
    lua: createSandboxedConsole(plugin, { language: 'lua', pluginsFolder }),
    fennel: createSandboxedConsole(plugin, { language: 'fennel', pluginsFolder }),
    async clear() {
      await plugin.stop();
      scope = newScope();
    },
  };
}

async function* messagesFrom(socket: Socket): AsyncGenerator {
  for await (const lines of inputLines(socket, { lengthMax: LINE_LENGTH_MAX }))
    for (const line of lines) yield JSON.parse(line);
}

/** Returns a function that serves a connection until it ends, and rejects if that was not in order. */
export function createSessions({ game, data, pluginsFolder, key, log }: Parts): (socket: Socket) => Promise<void> {
  const consolesByWorld = new WeakMap<GameWorld, ReturnType<typeof openConsoles>>();

  return async (socket) => {
    function send(answer: Answer): void {
      if (socket.writableLength > UNSENT_BYTES_MAX) socket.destroy();
      else socket.write(`${JSON.stringify(answer)}\n`);
    }
    const messages = messagesFrom(socket);
    const impatience = setTimeout(() => socket.destroy(), HELLO_WAIT_MS);
    const hello = helloSchema.parse((await messages.next().finally(() => clearTimeout(impatience))).value);
    if (!isSameSecret(hello.key, key)) throw new Error('The key is wrong.');
    await unlink(join(data, knockFileOf(hello.knock)));

    const world = hello.world === undefined ? game.all().at(0) : findOpenWorld(game, hello.world);
    if (!world) {
      const open =
        game
          .all()
          .map(({ id }) => id)
          .join(', ') || 'none';
      send({
        status: 'error',
        text: `The world ${hello.world ?? 'asked for'} is not open on this server, which has ${open}.`,
      });
      return void socket.end();
    }
    const consoles = consolesByWorld.get(world) ?? openConsoles(world, pluginsFolder);
    consolesByWorld.set(world, consoles);
    const console = consoles[hello.language];
    log.info({ world: world.id, language: hello.language }, 'A REPL has connected');
    const [first] = allWorlds(game);
    const isOther = hello.world === undefined && first.id !== world.id;
    const warning = isOther ? `Another node runs ${first.id}, so this is the world ${world.id}.` : undefined;
    send({ status: 'ok', text: world.id, warning });

    let waiting = new AbortController();
    async function answer(request: Request): Promise<Answer> {
      if (request.type === 'evaluate') return console.evaluate(request.code, (waiting = new AbortController()).signal);
      if (request.type === 'complete') return { status: 'ok', text: '', names: await console.complete(request.code) };
      await consoles.clear();
      return { status: 'ok', text: '' };
    }
    const forward = (printed: string[]): void => send({ printed });
    console.on('printed', forward);
    try {
      for await (const request of messages as AsyncGenerator<Request>) {
        if (request.type === 'interrupt') waiting.abort(new Error('The wait is over, and the code carries on.'));
        else answer(request).then(send, (error: unknown) => send({ status: 'error', text: messageOf(error) }));
      }
    } finally {
      console.off('printed', forward);
      waiting.abort();
    }
  };
}
