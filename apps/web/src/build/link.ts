import type { Session } from '@portalspace/client';
import { landblocksNeededAt } from '@portalspace/physics';
import {
  BUILD_API_PATH,
  type BuildCatalogue,
  type BuildOrder,
  type BuildReceipt,
  LISTED_LANDBLOCKS_MAX,
  TOKEN_HEADER,
} from '@portalspace/protocol';
import { type LandblockId, landblockOfCell, type Position } from '@portalspace/world';
import { type Desk, labelOf, type Thing } from './state.ts';

/** Without `before` it is new, and without `after` deleted. */
export interface Edit {
  before?: Thing;
  after?: Thing;
}

export const keyOf = ({ before, after }: Edit): string => (after ?? before)!.placement.key;

/** Things are listed for the landblocks this near to the camera. */
const LISTED_METERS = 160;
const WAIT_MS = 15_000;
const RETRY_MS = 3000;

/**
 * Keeps the desk in step with the server. Requests go one at a time, so that a list never overtakes an edit, and the
 * builder's own edits show before they are answered.
 */
export class Link {
  readonly #session: Session;
  readonly #desk: Desk;
  readonly #lists = new Map<LandblockId, Thing[]>();
  /** Landblocks whose list is to be fetched, each with who has changed it. */
  readonly #stale = new Map<LandblockId, string | undefined>();
  readonly #pending = new Set<Edit[]>();
  #queue: Promise<unknown> = Promise.resolve();
  #unanswered = 0;
  #listAfterMs = 0;

  constructor(session: Session, desk: Desk, signal: AbortSignal) {
    this.#session = session;
    this.#desk = desk;
    const stop = session.on('built', ({ by, landblocks, prefabs }) => {
      for (const id of landblocks)
        if (this.#lists.has(id)) this.#stale.set(id, this.#otherThanMe(by) ?? this.#stale.get(id));
      if (prefabs) this.fetchCatalogue();
    });
    signal.addEventListener('abort', stop);
  }

  get isBusy(): boolean {
    return this.#unanswered > 0;
  }

  fetchCatalogue(): void {
    void this.#inTurn(async () => {
      const catalogue = await this.#request<BuildCatalogue>('');
      this.#desk.set({ catalogue, history: catalogue.history });
    });
  }

  /** What a model is fetched by. For a plugin's, the server has to be asked. */
  async nameToFetch(model: string): Promise<string> {
    if (!model.startsWith('plugin:') || model.includes('#')) return model;
    return (await this.#request<{ model: string }>(`/model?name=${encodeURIComponent(model)}`)).model;
  }

  /** Call each frame. */
  follow(eye: Position): void {
    const selected = this.#desk.selected().map(({ placement }) => landblockOfCell(placement.position.cell));
    const wanted = new Set([...landblocksNeededAt(eye, LISTED_METERS, this.#session.space), ...selected]);
    const dropped = [...this.#lists.keys()].filter((id) => !wanted.has(id));
    for (const id of dropped) for (const table of [this.#lists, this.#stale]) table.delete(id);
    if (dropped.length > 0) this.#show();
    for (const id of wanted) {
      if (this.#lists.has(id)) continue;
      this.#lists.set(id, []);
      this.#stale.set(id, undefined);
    }
    if (this.#stale.size > 0 && !this.isBusy && performance.now() > this.#listAfterMs) void this.#list();
  }

  /** Resolves with whether it was carried out. If not, the builder has been told why. */
  order(order: BuildOrder): Promise<boolean> {
    return this.#inTurn(async () => {
      const { history, notice } = await this.#request<BuildReceipt>('', order);
      this.#desk.set({ history });
      if (notice) this.#desk.tell(notice);
    });
  }

  async edit(edits: Edit[]): Promise<boolean> {
    this.#pending.add(edits);
    this.#show();
    const changes = edits.map(({ before, after }) => ({ before: before?.placement, after: after?.placement }));
    const isDone = await this.order({ type: 'place', changes });
    this.#pending.delete(edits);
    if (isDone) this.#keep(edits);
    // It may have been refused because a list is out of date.
    else for (const id of this.#lists.keys()) this.#stale.set(id, undefined);
    this.#show();
    return isDone;
  }

  #otherThanMe(name: string): string | undefined {
    return name === this.#session.me?.name ? undefined : name;
  }

  #keep(edits: Edit[]): void {
    const keys = new Set(edits.map(keyOf));
    const made = edits.flatMap(({ after }) => after ?? []);
    for (const [id, things] of this.#lists) {
      const arrived = made.filter(({ placement }) => landblockOfCell(placement.position.cell) === id);
      this.#lists.set(id, [...things.filter(({ placement }) => !keys.has(placement.key)), ...arrived]);
    }
  }

  async #list(): Promise<void> {
    const asked = [...this.#stale].slice(0, LISTED_LANDBLOCKS_MAX);
    for (const [id] of asked) this.#stale.delete(id);
    const isDone = await this.#inTurn(async () => {
      const lists = await this.#request<Thing[][]>(`/placements?landblocks=${asked.map(([id]) => id).join()}`);
      const selected = this.#desk.selected();
      asked.forEach(([id], index) => this.#lists.has(id) && this.#lists.set(id, lists[index]));
      this.#show();
      this.#tellOfMeddling(selected, asked.find(([, by]) => by !== undefined)?.[1]);
    });
    if (isDone) return;
    for (const [id, by] of asked) if (this.#lists.has(id)) this.#stale.set(id, by);
    this.#listAfterMs = performance.now() + RETRY_MS;
  }

  #tellOfMeddling(selected: Thing[], by: string | undefined): void {
    const now = ({ placement }: Thing): Thing | undefined => this.#desk.state.things.get(placement.key);
    const changed = selected.find((thing) => !isSame(thing.placement, now(thing)?.placement));
    if (by && changed) this.#desk.tell(`${by} has just ${now(changed) ? 'changed' : 'removed'} ${labelOf(changed)}.`);
  }

  #show(): void {
    const things = new Map([...this.#lists.values()].flat().map((thing) => [thing.placement.key, thing]));
    for (const edit of [...this.#pending].flat()) {
      if (edit.after) things.set(keyOf(edit), edit.after);
      else things.delete(keyOf(edit));
    }
    this.#desk.set({ things });
  }

  #inTurn(work: () => Promise<void>): Promise<boolean> {
    this.#unanswered++;
    const done = this.#queue.then(work).then(
      () => true,
      (error: Error) => {
        this.#desk.tell(error.message);
        return false;
      },
    );
    this.#queue = done.then(() => this.#unanswered--);
    return done;
  }

  async #request<Answer>(path: string, body?: object): Promise<Answer> {
    const response = await fetch(new URL(BUILD_API_PATH + path, location.href), {
      method: body ? 'POST' : 'GET',
      headers: { ...(body && { 'content-type': 'application/json' }), [TOKEN_HEADER]: this.#session.token },
      body: body && JSON.stringify(body),
      signal: AbortSignal.timeout(WAIT_MS),
    }).catch(() => undefined);
    const answer = (await response?.json().catch(() => undefined)) as (Answer & { message?: string }) | undefined;
    if (response?.ok && answer) return answer;
    if (response?.status === 413) throw new Error('That is too much to change at once. Select fewer things.');
    throw new Error(answer?.message ?? 'The server did not answer, so that may not have been done.');
  }
}

/** Whatever the order of their keys. */
export function isSame(a: unknown, b: unknown): boolean {
  const sorted = (_: string, value: unknown): unknown =>
    value?.constructor === Object
      ? Object.fromEntries(Object.entries(value).toSorted(([x], [y]) => (x < y ? -1 : 1)))
      : value;
  return JSON.stringify(a, sorted) === JSON.stringify(b, sorted);
}
