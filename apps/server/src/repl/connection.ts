// The command's end of `portalspace repl`.
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { readFile, rm, writeFile } from 'node:fs/promises';
import { Socket } from 'node:net';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { Refusal } from '@portalspace/common';
import { warn } from '../commands/output.ts';
import {
  type Address,
  ADDRESS_FILE,
  type Answer,
  CODE_LENGTH_MAX,
  type Hello,
  knockFileOf,
  type Request,
} from './wire.ts';

export type Reply = Exclude<Answer, { printed: string[] }>;

const IN_DOCKER = 'If it runs in a container, run this there: docker exec -it CONTAINER portalspace repl';

/** A running server's REPL. */
export class Connection {
  /** The id of the world that it is in. */
  world = '';
  onPrinted = (_lines: string[]): void => {};
  /** Resolves when either end has closed it. */
  readonly closed: Promise<unknown>;
  readonly #socket: Socket;
  readonly #waiting: ((reply: Reply) => void)[] = [];

  constructor(socket: Socket) {
    this.#socket = socket;
    this.closed = new Promise((resolve) => socket.once('close', resolve));
    createInterface({ input: socket })
      .on('error', () => socket.destroy())
      .on('line', (line) => {
        const answer = JSON.parse(line) as Answer;
        if ('printed' in answer) this.onPrinted(answer.printed);
        else this.#waiting.shift()?.(answer);
      });
  }

  /** One at a time. */
  ask(request: Request | Hello): Promise<Reply> {
    if ('code' in request && request.code.length > CODE_LENGTH_MAX)
      return Promise.resolve({
        status: 'error',
        text: `Code may have ${CODE_LENGTH_MAX} characters. Put more in a plugin.`,
      });
    this.#socket.write(`${JSON.stringify(request)}\n`);
    return new Promise((resolve, reject) => {
      this.#waiting.push(resolve);
      void this.closed.then(() => reject(new Refusal('The server has stopped.')));
    });
  }

  interrupt(): void {
    this.#socket.write(`${JSON.stringify({ type: 'interrupt' } satisfies Request)}\n`);
  }

  close(): void {
    this.#socket.destroy();
  }
}

/** Refuses unless a server is running on this folder, and this user may use it. */
export async function connectToServer(data: string, wanted: Pick<Hello, 'language' | 'world'>): Promise<Connection> {
  const absent = `No server is running on ${data}.`;
  const knock = randomUUID();
  const knockFile = join(data, knockFileOf(knock));
  let address: Address;
  try {
    address = JSON.parse(await readFile(join(data, ADDRESS_FILE), 'utf8')) as Address;
    await writeFile(knockFile, '');
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (!code || code === 'ENOENT' || code === 'ENOTDIR')
      throw new Refusal(`${absent} Start one, or name its data folder with --data.`);
    throw new Refusal(`The REPL is for the server's own user, who must be able to write ${data} (${code}).`);
  }
  const socket = new Socket();
  const connection = new Connection(socket);
  const reply = await once(socket.connect(address.socket), 'connect')
    .then(() => connection.ask({ ...wanted, key: address.key, knock }))
    .catch(() => undefined);
  const isAnswered = reply !== undefined && !existsSync(knockFile);
  await rm(knockFile, { force: true });
  if (reply?.warning) warn(reply.warning);
  if (isAnswered && reply.status === 'ok') return Object.assign(connection, { world: reply.text });
  connection.close();
  throw new Refusal(isAnswered ? reply.text : `${absent} ${IN_DOCKER}`);
}
