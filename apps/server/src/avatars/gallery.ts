// The avatars that players have uploaded. Every node serves them, and only the home node adds or removes one.
import { createHash, randomBytes, subtle } from 'node:crypto';
import { mkdir, rename, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { type Avatar, type Avatars, DAY_MS, describeEnd, everywhere, type Peers } from '@portalspace/accounts';
import { type Logger, Refusal } from '@portalspace/common';
import { BadModel, type CompiledModel, compilerVersion } from '@portalspace/gltf';
import { AVATAR_LIMITS } from '@portalspace/protocol';
import { revisedModelName, UPLOAD_PREFIX } from '@portalspace/space';
import type { Store } from '@portalspace/store';
import { CompiledAvatars, createQueue } from './compiling.ts';
import { AvatarFiles, type AvatarNote } from './files.ts';
import { creditOf, faultInAvatar, scaleOf } from './terms.ts';

interface Parts {
  data: string;
  store: Store;
  peers: Peers;
  log: Logger;
}

type Shown = AvatarNote & Avatar & { revision: string };

/** A node that missed the word of a change finds it in its folder. */
const SCAN_MS = 1000;
const SYNC_WAIT_MS = 10_000;
/** Past this many removals the oldest is forgotten, and its file can be uploaded again. */
const REMOVALS_MAX = 1000;
/** A file lies here alone while it is checked, so it can refer to no other. */
const STAGING_FOLDER = '.incoming-avatar';

export const refusalOf = (fault: string): Refusal =>
  new Refusal(`This avatar cannot be used: ${fault.replace(/\.$/, '')}.`);

function show(note: AvatarNote): Shown {
  const revision = createHash('sha256').update(compilerVersion()).update(note.id).digest('hex').slice(0, 32);
  return { ...note, revision, model: revisedModelName(`${UPLOAD_PREFIX}avatar.vrm`, revision) };
}

export class Gallery implements Avatars {
  readonly #parts: Parts;
  readonly #files: AvatarFiles;
  readonly #compiled: CompiledAvatars;
  readonly #inTurn = createQueue();
  readonly #scanInTurn = createQueue();
  readonly #hide: (note: AvatarNote) => void;
  readonly #timer: NodeJS.Timeout;
  #byAccount = new Map<string, Shown>();
  #removals: AvatarNote[] = [];
  /** By id: removals that this node has heard of, and not yet found in its folder. */
  readonly #heard = new Map<string, AvatarNote>();
  /** The id of the one that is being checked. */
  #checking: string | undefined;

  constructor(parts: Parts) {
    this.#parts = parts;
    this.#files = new AvatarFiles(parts.data);
    this.#compiled = new CompiledAvatars(parts.data);
    parts.peers.answer('avatars', () => parts.store.syncFiles().then(() => this.scan()));
    this.#hide = everywhere(parts.peers, 'avatarRemoved', (note: AvatarNote) => {
      this.#heard.set(note.id, note);
      if (this.#byAccount.get(note.account)?.id === note.id) this.#byAccount.delete(note.account);
    });
    this.#timer = setInterval(() => void this.scan().catch(() => {}), SCAN_MS).unref();
  }

  of(account: string): Avatar | undefined {
    return this.#byAccount.get(account);
  }

  /** Nothing unless it is someone's now. */
  find(revision: string): Promise<CompiledModel> | undefined {
    for (const { id, bytes, ...avatar } of this.#byAccount.values())
      if (avatar.revision === revision) return this.#compiled.get(id, this.#files.pathOf(id, 'avatar'), bytes);
    return undefined;
  }

  /** Reads the folder again. */
  scan(): Promise<void> {
    return this.#scanInTurn(async () => {
      const { present, removed } = await this.#files.scan();
      for (const { id } of removed) this.#heard.delete(id);
      const gone = new Set([...removed.map(({ id }) => id), ...this.#heard.keys()]);
      const before = new Map(Array.from(this.#byAccount.values(), (shown) => [shown.id, shown]));
      const kept = present.filter(({ id }) => !gone.has(id));
      this.#byAccount = new Map(kept.map((note) => [note.account, before.get(note.id) ?? show(note)]));
      this.#removals = removed;
      await this.#compiled.keepOnly(new Set([...kept.map(({ id }) => id), this.#checking ?? '']));
    });
  }

  /** Why this player cannot upload a file of this size, whatever is in it. */
  refusalFor(account: string, bytes: number): Refusal | undefined {
    const { fileBytes, files, totalBytes } = AVATAR_LIMITS;
    const removal = this.#allRemovals().findLast((note) => note.account === account);
    const others = [...this.#byAccount.values()].filter((note) => note.account !== account);
    if (removal && Date.now() < removal.at + DAY_MS)
      return new Refusal(
        `A moderator removed your avatar, so you cannot upload another${describeEnd(removal.at + DAY_MS)}.`,
      );
    if (bytes === 0) return refusalOf('it is empty');
    if (bytes > fileBytes)
      return refusalOf(`it is over ${fileBytes >> 20} MiB. Make its textures smaller, and export it again`);
    if (others.length >= files || others.reduce((sum, note) => sum + note.bytes, bytes) > totalBytes)
      return new Refusal(
        `This server has no room: it keeps ${files} avatars, of ${totalBytes / 2 ** 20} MiB in all. Tell the host.`,
      );
    return undefined;
  }

  /** It replaces the one that they had. Whatever stands in the way is a `Refusal`. */
  add(account: string, content: Buffer): Promise<Avatar> {
    return this.#inTurn(async () => {
      const hash = Buffer.from(await subtle.digest('SHA-256', content as Uint8Array<ArrayBuffer>)).toString('hex');
      const id = (this.#checking = randomBytes(16).toString('hex'));
      const staging = join(this.#files.folder, STAGING_FOLDER);
      const assertWelcome = (): void => {
        if (this.#allRemovals().some((note) => note.hash === hash))
          throw refusalOf('a moderator has removed it from this server');
        const refusal = this.refusalFor(account, content.length);
        if (refusal) throw refusal;
      };
      try {
        await this.#parts.store.syncFiles();
        await this.scan();
        assertWelcome();
        const path = join(staging, 'avatar.vrm');
        await mkdir(staging, { recursive: true });
        await writeFile(path, content, { flush: true });
        const compiled = await this.#check(id, path);
        // A moderator may have acted meanwhile.
        assertWelcome();
        await rename(path, this.#files.pathOf(id, 'avatar'));
        const facts = { bytes: content.length, scale: scaleOf(compiled), ...creditOf(compiled.summary.vrm!) };
        const note = { id, account, hash, at: Date.now(), ...facts };
        await this.#files.write(note, 'json');
        await this.#publish();
        return show(note);
      } finally {
        this.#checking = undefined;
        await rm(staging, { recursive: true, force: true });
      }
    });
  }

  /** At its owner's wish. */
  discard(account: string): Promise<void> {
    return this.#inTurn(() => this.#publish(account));
  }

  withdraw(account: string): void {
    const shown = this.#byAccount.get(account);
    if (!shown) return;
    const { model: _model, revision: _revision, ...note } = { ...shown, at: Date.now() };
    this.#hide(note);
    // The note is written at once, and does not wait for an upload that is being checked.
    this.#files
      .write(note, 'removed')
      .then(() => this.#inTurn(() => this.#publish()))
      .catch((error: unknown) => this.#parts.log.error({ err: error }, 'A removed avatar could not be deleted'));
  }

  close(): void {
    clearInterval(this.#timer);
  }

  #allRemovals(): AvatarNote[] {
    return [...this.#removals, ...this.#heard.values()];
  }

  async #check(id: string, path: string): Promise<CompiledModel> {
    const compiled = await this.#compiled.compile(id, path).catch((error: unknown) => {
      if (!(error instanceof BadModel)) throw error;
      const isIncomplete = error.message.startsWith('it refers to ');
      throw refusalOf(
        isIncomplete ? 'it needs another file. Export it as one .vrm' : error.message.replaceAll(path, 'it'),
      );
    });
    const fault = faultInAvatar(compiled);
    if (fault) throw refusalOf(fault);
    return compiled;
  }

  /** Deletes the files that are nobody's avatar now, and those of `leaver`. Then every node that answers has the rest. */
  async #publish(leaver?: string): Promise<void> {
    const { store, peers } = this.#parts;
    await store.syncFiles();
    await this.scan();
    const owned = [...this.#byAccount.values()].filter(
      ({ account }) => account !== leaver && store.tables.accounts.get(account),
    );
    const kept = new Set(owned.map(({ id }) => id));
    for (const id of (await this.#files.scan()).ids.filter((each) => !kept.has(each)))
      for (const kind of ['json', 'avatar'] as const) await store.removeFile(this.#files.pathOf(id, kind));
    for (const { id } of this.#removals.slice(0, -REMOVALS_MAX))
      await store.removeFile(this.#files.pathOf(id, 'removed'));
    await store.syncFiles();
    await this.scan();
    const others = peers.nodes().filter((node) => node !== peers.self);
    await Promise.allSettled(others.map((node) => peers.ask(node, 'avatars', undefined, SYNC_WAIT_MS)));
  }
}
