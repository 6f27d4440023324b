// The one way in which a server learns that a file has been saved.
import { type FSWatcher, watch } from 'chokidar';

/** Container mounts and network shares send no events, so each watch also looks this often. */
const POLL_MS = 350;
/** Between a write and the look that follows it, so that a file is not read while it is being written. */
const QUIET_MS = 40;

export interface Watch {
  /** The files, and the folders' own entries, whose events bring the next look forward. They need not exist. */
  paths: readonly string[];
  /** Differs whenever what is watched does. It must not throw. */
  signature(): string;
  /** The signature as of what the caller has read. Default: the present one. */
  known?: string;
  /** A change counts only once it has stood for this long. Without it, a file that never rests is still reported. */
  restMs?: number;
  onChange(): void;
}

/** Returns a function that stops it. */
export type StartWatch = (watch: Watch) => () => void;

/** An event only prompts a look, and the signature decides. So a save is reported once, however it is heard of. */
export function watchFiles({ paths, signature, known = signature(), restMs, onChange }: Watch): () => void {
  let events: FSWatcher | undefined;
  let wait: NodeJS.Timeout | undefined;
  let isStopped = false;
  function look(): void {
    if (wait || isStopped) return;
    const seen = signature();
    if (seen !== known) wait = setTimeout(() => confirm(seen), restMs ?? QUIET_MS).unref();
  }
  function confirm(seen: string): void {
    wait = undefined;
    const now = signature();
    if (now === known || (restMs !== undefined && now !== seen)) return look();
    known = now;
    onChange();
  }
  // Not at once, since the caller may be a plugin, whose code can be stopped at any instruction.
  const start = setImmediate(() => {
    events = watch([...paths], { depth: 0, ignoreInitial: true, atomic: false, persistent: false })
      .on('ready', look)
      .on('all', look)
      .on('error', look); // as when the system has no watches left, and polling goes on alone
  });
  const poll = setInterval(look, POLL_MS).unref();
  return () => {
    isStopped = true;
    clearImmediate(start);
    clearInterval(poll);
    clearTimeout(wait);
    void events?.close();
  };
}

/** For a test world, whose time passes faster than events arrive. It looks only when it is told to. */
export class ManualWatcher {
  readonly #watches = new Set<Watch>();

  readonly watch: StartWatch = (given) => {
    const entry = { ...given, known: given.known ?? given.signature() };
    this.#watches.add(entry);
    return () => void this.#watches.delete(entry);
  };

  look(): void {
    for (const entry of this.#watches) {
      const before = entry.known;
      entry.known = entry.signature();
      if (entry.known !== before) entry.onChange();
    }
  }
}
