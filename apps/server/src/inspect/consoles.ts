import type { Community } from '@portalspace/accounts';
import { oneLine } from '@portalspace/common';
import type { ConsoleReply, SandboxedLanguage } from '@portalspace/protocol';
import { type GameWorld, roleCan } from '@portalspace/runtime';
import type { Account } from '@portalspace/store';
import { type Console, ConsolePlugin } from '../repl/console.ts';
import { createSandboxedConsole } from '../repl/sandboxed.ts';

/** Less than a page, a proxy or another node waits for an answer. */
const WAIT_MS = 10_000;
/** What handlers print waits for the admin's next line. Beyond this the oldest is dropped, and counted. */
const UNREAD_LINES_MAX = 200;

interface Seat {
  console: Console;
  unread: string[];
  droppedLines: number;
}

/** The admins' consoles in the page. Each admin has variables of their own, in each world and language. */
export class AdminConsoles {
  readonly #community: Community;
  readonly #pluginsFolder: string;
  readonly #byWorld = new WeakMap<GameWorld, { plugin: ConsolePlugin; seats: Map<string, Seat> }>();

  constructor(community: Community, pluginsFolder: string) {
    this.#community = community;
    this.#pluginsFolder = pluginsFolder;
  }

  async evaluate(
    world: GameWorld,
    admin: Account,
    language: SandboxedLanguage,
    code: string,
  ): Promise<ConsoleReply & { printed: string[] }> {
    // Whole, and before it runs. A line's end matters, since it ends a comment.
    const line = oneLine(code.replace(/\r\n?|\n/g, ' ⏎ ').replace(/\p{Bidi_Control}/gu, ''));
    this.#community.audit.record(admin, language, world.id, line);
    const seat = this.#seatOf(world, admin, language);
    const waiting = new AbortController();
    const late = new Error(
      `That has not ended after ${WAIT_MS / 1000} s. It carries on, and its result will not be shown.`,
    );
    const timer = setTimeout(() => waiting.abort(late), WAIT_MS);
    const reply = await seat.console.evaluate(code, waiting.signal);
    clearTimeout(timer);
    const printed = seat.unread.splice(0);
    if (seat.droppedLines > 0) printed.unshift(`(${seat.droppedLines} earlier lines were dropped)`);
    seat.droppedLines = 0;
    return { ...reply, printed };
  }

  consoleOf(world: GameWorld, admin: Account, language: SandboxedLanguage): Console {
    return this.#seatOf(world, admin, language).console;
  }

  #seatOf(world: GameWorld, { id, name }: Account, language: SandboxedLanguage): Seat {
    // It has no folder, so it can read no plugin's files.
    const { plugin, seats } = this.#byWorld.get(world) ?? {
      plugin: new ConsolePlugin(world, '(console)'),
      seats: new Map<string, Seat>(),
    };
    this.#byWorld.set(world, { plugin, seats });
    const known = seats.get(`${language} ${id}`);
    if (known) return known;
    // A timer that they have left behind must not outlast their role.
    const permit = (): void => {
      if (!roleCan(this.#community.accounts.byId(id)?.role ?? 'player', 'admin'))
        throw new Error(`${name} is no longer an admin.`);
    };
    const console = createSandboxedConsole(plugin, { language, pluginsFolder: this.#pluginsFolder, permit });
    const seat: Seat = { console, unread: [], droppedLines: 0 };
    console.on('printed', (lines) => {
      const all = [...seat.unread, ...lines];
      seat.unread = all.slice(-UNREAD_LINES_MAX);
      seat.droppedLines += all.length - seat.unread.length;
    });
    seats.set(`${language} ${id}`, seat);
    return seat;
  }
}
