import type { Session } from '@portalspace/client';
import { chunksNeededAt } from '@portalspace/mover';
import {
  BUILD_API_PATH,
  type BuildCatalogue,
  type BuildOrder,
  type BuildReceipt,
  type BuildSuggestions,
  chunkOfPlacement,
  LISTED_CHUNKS_MAX,
  type ScriptHolder,
  type ScriptReport,
  TOKEN_HEADER,
  type TreeVersions,
  UPLOAD_PIECE_BYTES,
  type UploadReceipt,
  WORLD_HEADER,
} from '@portalspace/protocol';
import { type ChunkKey, isModelFile, type Position } from '@portalspace/space';
import { type Desk, labelOf, type Thing } from './state.ts';

/** Without `before` it is new, and without `after` deleted. */
export interface Edit {
  before?: Thing;
  after?: Thing;
}

/** Why something was not done. Nothing, if it was. */
export type Refusal = string | undefined;

export const keyOf = ({ before, after }: Edit): string => (after ?? before)!.placement.key;

/** Things are listed for the chunks this near to the camera. */
const LISTED_METERS = 160;
const WAIT_MS = 15_000;
/** The server compiles a model before it answers. */
const UPLOAD_WAIT_MS = 300_000;
const RETRY_MS = 3000;

/**
 * Keeps the desk in step with the server. Requests go one at a time, so that a list never overtakes an edit, and the
 * builder's own edits show before they are answered.
 */
export class Link {
  readonly #session: Session;
  /** An order that is still waiting when the builder travels is for this world. */
  readonly #world: string;
  readonly #desk: Desk;
  readonly #lists = new Map<ChunkKey, Thing[]>();
  /** Chunks whose list is to be fetched, each with who has changed it. */
  readonly #stale = new Map<ChunkKey, string | undefined>();
  readonly #pending = new Set<Edit[]>();
  readonly #onForbidden: () => void;
  #queue: Promise<unknown> = Promise.resolve();
  #unanswered = 0;
  #listAfterMs = 0;

  constructor(session: Session, desk: Desk, onForbidden: () => void, signal: AbortSignal) {
    this.#session = session;
    this.#world = session.world.id;
    this.#desk = desk;
    this.#onForbidden = onForbidden;
    const stops = [
      session.on('built', ({ by, landblocks, prefabs }) => {
        this.#outdate(landblocks, this.#otherThanMe(by));
        if (prefabs) this.fetchCatalogue();
      }),
      // Imported things rise and fall with the ground.
      session.on('revised', (chunks) => this.#outdate(chunks)),
      // Whatever others did meanwhile was missed.
      session.on('reconnected', () => {
        desk.withdrawRefusal();
        this.#outdate(this.#lists.keys());
        this.fetchCatalogue();
      }),
    ];
    for (const stop of stops) signal.addEventListener('abort', stop);
  }

  get isBusy(): boolean {
    return this.#unanswered > 0;
  }

  fetchCatalogue(): void {
    void this.#inTurn(async () => {
      const catalogue = await this.#request<BuildCatalogue>('');
      this.#desk.set({ catalogue, history: catalogue.history });
    }).then((refusal) => this.report(refusal));
  }

  /** Without an answer there are no suggestions, and the text stays as it is. */
  suggest(naming: { names: string; counted?: boolean; open?: boolean }, text: string): Promise<BuildSuggestions> {
    const { names, counted, open } = naming;
    const none = { tidied: text, options: [], more: 0 };
    return this.#request<BuildSuggestions>('/suggestions', { names, counted, open, text }).catch(() => none);
  }

  /** Those of a kind that reach these chunks, or without any all of them. */
  listWorks<Value>(kind: string, chunks?: ChunkKey[]): Promise<[key: string, value: Value][]> {
    return this.#request(`/works?kind=${kind}${chunks ? `&chunks=${chunks.join()}` : ''}`);
  }

  fetchTree(name: string): Promise<TreeVersions> {
    return this.#request(`/tree?name=${encodeURIComponent(name)}`);
  }

  reportOn(holder: ScriptHolder): Promise<ScriptReport> {
    return this.#request('/script', holder);
  }

  /** Tells the builder of a refusal. Returns whether there was none. */
  report(refusal: Refusal): boolean {
    if (refusal !== undefined) this.#desk.refuse(refusal);
    return refusal === undefined;
  }

  /** What a model is fetched by. For a plugin's, the server has to be asked. */
  async nameToFetch(model: string): Promise<string> {
    if (!isModelFile(model) || model.includes('#')) return model;
    return (await this.#request<{ model: string }>(`/model?name=${encodeURIComponent(model)}`)).model;
  }

  /** Rejects with what to tell the builder. `onProgress` is given 1 when only the server's check is left. */
  async upload(file: File, onProgress: (share: number) => void): Promise<Required<UploadReceipt>> {
    const { name, size } = file;
    for (let offset = 0; ; offset += UPLOAD_PIECE_BYTES) {
      const end = offset + UPLOAD_PIECE_BYTES;
      onProgress(end >= size ? 1 : offset / size);
      const query = new URLSearchParams({ name, size: String(size), offset: String(offset) });
      const { model, warnings = [] } = await this.#request<UploadReceipt>(
        `/uploads?${query}`,
        file.slice(offset, end),
        'PUT',
      );
      if (model !== undefined) return { model, warnings };
    }
  }

  async removeUpload(model: string): Promise<void> {
    await this.#request(`/uploads?model=${encodeURIComponent(model)}`, undefined, 'DELETE');
  }

  /** Call each frame. */
  follow(eye: Position): void {
    const selected = this.#desk.selected().map(({ placement }) => chunkOfPlacement(placement));
    const wanted = new Set([...chunksNeededAt(eye, LISTED_METERS, this.#session.space), ...selected]);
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
  async order(order: BuildOrder): Promise<boolean> {
    return this.report(await this.send(order));
  }

  async edit(edits: Edit[]): Promise<Refusal> {
    this.#pending.add(edits);
    this.#show();
    const changes = edits.map(({ before, after }) => ({ before: before?.placement, after: after?.placement }));
    const refusal = await this.send({ type: 'place', changes });
    this.#pending.delete(edits);
    if (refusal === undefined) this.#keep(edits);
    // It may have been refused because a list is out of date.
    else this.#outdate(this.#lists.keys());
    this.#show();
    return refusal;
  }

  /** It is for the caller to show a refusal. */
  send(order: BuildOrder): Promise<Refusal> {
    return this.#inTurn(async () => {
      const { history, notice } = await this.#request<BuildReceipt>('', order);
      this.#desk.set({ history });
      this.#desk.withdrawRefusal();
      if (notice) this.#desk.tell(notice);
    });
  }

  #outdate(chunks: Iterable<ChunkKey>, by?: string): void {
    for (const id of chunks) if (this.#lists.has(id)) this.#stale.set(id, by ?? this.#stale.get(id));
  }

  #otherThanMe(name: string): string | undefined {
    return name === this.#session.me?.name ? undefined : name;
  }

  #keep(edits: Edit[]): void {
    const keys = new Set(edits.map(keyOf));
    const made = edits.flatMap(({ after }) => after ?? []);
    for (const [id, things] of this.#lists) {
      const arrived = made.filter(({ placement }) => chunkOfPlacement(placement) === id);
      this.#lists.set(id, [...things.filter(({ placement }) => !keys.has(placement.key)), ...arrived]);
    }
  }

  async #list(): Promise<void> {
    const asked = [...this.#stale].slice(0, LISTED_CHUNKS_MAX);
    for (const [id] of asked) this.#stale.delete(id);
    const refusal = await this.#inTurn(async () => {
      const lists = await this.#request<Thing[][]>(`/placements?chunks=${asked.map(([id]) => id).join()}`);
      const selected = this.#desk.selected();
      asked.forEach(([id], index) => this.#lists.has(id) && this.#lists.set(id, lists[index]));
      this.#show();
      this.#tellOfMeddling(selected, asked.find(([, by]) => by !== undefined)?.[1]);
    });
    if (this.report(refusal)) return;
    for (const [id, by] of asked) if (this.#lists.has(id)) this.#stale.set(id, by);
    this.#listAfterMs = performance.now() + RETRY_MS;
  }

  #tellOfMeddling(selected: Thing[], by: string | undefined): void {
    const now = ({ placement }: Thing): Thing | undefined => this.#desk.state.things.get(placement.key);
    const changed = selected.find((thing) => !isSame(thing.placement, now(thing)?.placement));
    if (by && changed)
      this.#desk.tell(`${by} has just ${now(changed) ? 'changed' : 'removed'} ${labelOf(changed, this.#desk.state)}.`);
  }

  #show(): void {
    const things = new Map([...this.#lists.values()].flat().map((thing) => [thing.placement.key, thing]));
    for (const edit of [...this.#pending].flat()) {
      if (edit.after) things.set(keyOf(edit), edit.after);
      else things.delete(keyOf(edit));
    }
    this.#desk.set({ things });
  }

  #inTurn(work: () => Promise<void>): Promise<Refusal> {
    this.#unanswered++;
    const done = this.#queue.then(work).then(
      () => undefined,
      (error: Error) => error.message,
    );
    this.#queue = done.then(() => this.#unanswered--);
    return done;
  }

  async #request<Answer>(path: string, body?: object, method = body ? 'POST' : 'GET'): Promise<Answer> {
    const isFile = body instanceof Blob;
    const response = await fetch(new URL(BUILD_API_PATH + path, location.href), {
      method,
      headers: {
        ...(body && { 'content-type': isFile ? 'application/octet-stream' : 'application/json' }),
        [TOKEN_HEADER]: this.#session.token,
        [WORLD_HEADER]: this.#world,
      },
      body: isFile ? body : body && JSON.stringify(body),
      signal: AbortSignal.timeout(isFile ? UPLOAD_WAIT_MS : WAIT_MS),
    }).catch(() => undefined);
    const answer = (await response?.json().catch(() => undefined)) as (Answer & { message?: string }) | undefined;
    if (response?.ok && answer) return answer;
    if (response?.status === 403) this.#onForbidden();
    if (response?.status === 413 && !isFile)
      throw new Error('That is too much to change at once. Select fewer things.');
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
