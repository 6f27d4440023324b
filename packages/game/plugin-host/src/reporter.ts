import type { Logger } from '@portalspace/common';
import { TICKS_PER_SECOND } from '@portalspace/protocol';
import { Gone, isEnding, messageOf } from './errors.ts';
import type { Instance } from './instance.ts';
import type { Work } from './owner.ts';
import type { Program } from './script-engine.ts';

/** A handler that fails on every tick is reported this often in each period, and then counted. */
const REPEATS_MAX = 5;
const REPEAT_PERIOD_TICKS = 60 * TICKS_PER_SECOND;
/** Lines beyond this, from one stretch of plugins' code, are dropped and counted. */
const HELD_LINES_MAX = 10_000;
const RUNAWAY_LINES_MAX = 20;
const BLANK = '[secret]';

type Origin = Pick<Program, 'stacks'>;

const inSource = (text: string, { stacks }: Origin): string => stacks?.toSource(text) ?? text;

function stackOf(error: unknown, origin: Origin): string | undefined {
  return error instanceof Error && typeof error.stack === 'string' ? inSource(error.stack, origin) : undefined;
}

/** The cause, and a place such as `guide.ts:12` if the error passed through the plugin's own files. */
export function describeError(error: unknown, origin: Origin): string {
  const place = origin.stacks?.placeIn(stackOf(error, origin) ?? '');
  return place ? `${messageOf(error)} (${place})` : messageOf(error);
}

/** Writes plugins' lines and failures to the log, without their secrets, and tells admins of the failures. */
export class Reporter {
  readonly #log: Logger;
  readonly #isGuarding: () => boolean;
  readonly #tellAdmins: (text: string) => void;
  readonly #secrets = new Set<string>();
  readonly #repeats = new Map<string, number>();
  readonly #warned = new Set<string>();
  /** By plugin, its lines that there was no room to hold. */
  readonly #dropped = new Map<string, number>();
  /** Lines wait while code could be stopped: halfway through a write that would leave the logger stuck. */
  #held: { plugin: string; write(): void }[] = [];

  constructor(log: Logger, isGuarding: () => boolean, tellAdmins: (text: string) => void) {
    this.#log = log;
    this.#isGuarding = isGuarding;
    this.#tellAdmins = tellAdmins;
  }

  addSecret(secret: string): void {
    if (secret === '') return;
    for (const form of [secret, encodeURIComponent(secret.toWellFormed()), JSON.stringify(secret).slice(1, -1)])
      this.#secrets.add(form);
  }

  redact(text: string): string {
    let redacted = text;
    // A blank is left alone, or secrets that are parts of it would multiply the text.
    for (const secret of this.#secrets)
      redacted = redacted
        .split(BLANK)
        .map((part) => part.replaceAll(secret, BLANK))
        .join(BLANK);
    return redacted;
  }

  log(level: keyof Logger, { name, candidate, listener }: Instance, message: string): void {
    if (listener) return listener(level, this.redact(message));
    if (this.#held.length >= HELD_LINES_MAX) this.#dropped.set(name, (this.#dropped.get(name) ?? 0) + 1);
    else this.#hold(name, () => this.#log[level]({ plugin: name }, this.redact(inSource(message, candidate))));
  }

  /** An error for the log and for the admins in the game. */
  announce(plugin: string, message: string, error?: unknown, origin: Origin = {}): void {
    const text = this.redact(message);
    // Only the stack is passed on: an error's other fields may hold a request with a secret in it.
    const stack = this.redact(stackOf(error, origin) ?? '') || undefined;
    const err = stack && Object.assign(new Error(this.redact(messageOf(error))), { stack });
    this.#hold('', () => {
      this.#log.error({ plugin, err }, text);
      this.#tellAdmins(text);
    });
  }

  failure(plugin: Instance, what: string, error: unknown): void {
    if (isEnding(error)) return;
    if (plugin.broken || (plugin.state === 'stopped' && error instanceof Gone)) return;
    if (plugin.listener) return plugin.listener('error', this.redact(messageOf(error)));
    const heading = `Plugin ${plugin.name} failed in ${what}`;
    const repeats = (this.#repeats.get(heading) ?? 0) + 1;
    this.#repeats.set(heading, repeats);
    if (repeats <= REPEATS_MAX)
      this.announce(plugin.name, `${heading}: ${describeError(error, plugin.candidate)}`, error, plugin.candidate);
  }

  /** Logged once in a period. */
  warning(work: Work | undefined, warning: string): void {
    if (work?.owner.plugin.listener) return work.owner.plugin.listener('warn', warning);
    const plugin = work?.owner.plugin.name;
    const text = work ? `Plugin ${plugin}, in ${work.what}: ${warning}.` : `In a plugin, ${warning}.`;
    if (this.#warned.has(text)) return;
    this.#warned.add(text);
    this.#hold('', () => this.#log.warn({ plugin }, this.redact(text)));
  }

  /** Keeps only the first few of the lines that a loop has logged. */
  trim(plugin: string): void {
    let kept = 0;
    this.#dropped.delete(plugin);
    this.#held = this.#held.filter((line) => line.plugin !== plugin || kept++ < RUNAWAY_LINES_MAX);
  }

  release(): void {
    for (const line of this.#held.splice(0)) line.write();
    if (this.#dropped.size === 0) return;
    for (const [plugin, count] of this.#dropped)
      this.#log.warn({ plugin }, `Plugin ${plugin} logged too much at once, and ${count} lines were dropped.`);
    this.#dropped.clear();
  }

  /** Call once a tick. */
  update(tick: number): void {
    if (tick % REPEAT_PERIOD_TICKS === 0) this.forgetRepeats();
  }

  forgetRepeats(): void {
    for (const [heading, repeats] of this.#repeats)
      if (repeats > REPEATS_MAX) this.#log.error({}, `${heading} ${repeats - REPEATS_MAX} more times`);
    this.#repeats.clear();
    this.#warned.clear();
  }

  #hold(plugin: string, write: () => void): void {
    if (this.#isGuarding()) this.#held.push({ plugin, write });
    else write();
  }
}
