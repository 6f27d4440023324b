import { oneLine } from '@portalspace/common';
import { check, type Instance, type Owner, type Quota, type Runner, type Writes } from '@portalspace/plugin-host';
import { type ClientMessage, eventMessage, fits, type ServerMessage } from '@portalspace/protocol';
import type { Audience, HudItem, Panel } from '@portalspace/sdk';
import type { PlayerHandle } from '../entities/player.ts';
import { readAudience } from './audience.ts';
import { canPress, fieldsOf, itemMessage } from './items.ts';
import { folderOf, type PluginFiles } from '../assets/plugin-files.ts';
import type { Engine } from '../engine.ts';
import { name } from '../schemas.ts';

interface Needs {
  engine: Engine;
  files: PluginFiles;
  runner: Runner;
  writes: Writes;
}

/** Keys that one plugin may have in use. Only a key that is never the same twice gets this far. */
const KEYS_MAX = 10_000;

interface Shown {
  owner: Owner;
  message: ServerMessage<'event'>;
  json: string;
  panel: Panel | undefined;
}

/** What is shown under one key. A player's own entry wins, and an empty one hides what everyone else sees. */
interface Slot {
  everyone: Shown | undefined;
  players: Map<PlayerHandle, Shown | undefined>;
  /** The contexts that have shown something here. */
  owners: Set<Owner>;
}

const idOf = (owner: Owner, key: string): string => `${owner.plugin.name}/${check(name, key, 'key')}`;

/** What is on each player's screen. Only differences are sent, so a reload that shows the same again does not flicker. */
export class Screens {
  readonly #needs: Needs;
  readonly #slots = new Map<string, Slot>();
  /** The ids under which each context has shown something. */
  readonly #idsOf = new Map<Owner, Set<string>>();
  /** The ids that each plugin has in use, with those that are yet to be shown. */
  readonly #inUse = new WeakMap<Instance, Set<string>>();
  /** As JSON and by id, what each player has been sent. */
  readonly #sent = new Map<PlayerHandle, Map<string, string>>();
  readonly #stale = new Map<string, Set<PlayerHandle>>();
  /** By id, what scripts have shown, with what ends their quota's count of each. */
  readonly #held = new Map<string, Map<Shown, () => void>>();
  /** The ids under which some of that may be on no screen any more. */
  readonly #loosened = new Set<string>();
  /** The fields that have come so far of the panel that each player is submitting. */
  readonly #filled = new WeakMap<PlayerHandle, { id: string; texts: Map<string, string> }>();

  constructor(needs: Needs) {
    this.#needs = needs;
  }

  show(owner: Owner, to: Audience, key: string, item: HudItem): void {
    const id = idOf(owner, key);
    const audience = readAudience(to);
    const { engine, files } = this.#needs;
    const message = itemMessage(engine, id, item, (file) => folderOf(files, owner.plugin).pictureUrl(file));
    const shown = { owner, message, json: JSON.stringify(message), panel: item.type === 'panel' ? item : undefined };
    const ids = this.#track(owner);
    const inUse = this.#inUse.get(owner.plugin) ?? new Set();
    const isNew = !inUse.has(id);
    const keysMax = owner.quota?.rights.limits.hudKeys ?? KEYS_MAX;
    if (isNew && inUse.size >= keysMax)
      throw new RangeError(`A plugin may show ${keysMax} keys at once. Reuse a key, or hide what is done with.`);
    if (owner.quota) this.#charge(owner.quota, id, audience, shown);
    const letGo = owner.quota?.hold();
    const undo = (): void => {
      if (isNew) inUse.delete(id);
      letGo?.();
    };
    const apply = (): void => {
      if (owner.ended) return undo();
      if (letGo) this.#held.set(id, (this.#held.get(id) ?? new Map<Shown, () => void>()).set(shown, letGo));
      ids.add(id);
      inUse.add(id);
      this.#put(id, audience, shown);
    };
    this.#needs.writes.push(apply, undo, owner.plugin);
    this.#inUse.set(owner.plugin, inUse.add(id));
  }

  hide(owner: Owner, to: Audience, key: string): void {
    const id = idOf(owner, key);
    const audience = readAudience(to);
    this.#needs.writes.push(() => this.#put(id, audience, undefined), undefined, owner.plugin);
  }

  /** The player's screen is blank, because they have just joined or resumed. */
  reset(player: PlayerHandle): void {
    this.#sent.set(player, new Map());
    this.#filled.delete(player);
    for (const id of this.#slots.keys()) if (this.#shownTo(player, id)) this.#touch(id, [player]);
  }

  playerLeft(player: PlayerHandle): void {
    this.#sent.delete(player);
    for (const [id, slot] of this.#slots) if (slot.players.delete(player)) this.#prune(id, slot);
  }

  /** Call from a step. Without a `choice`, the player has closed the panel. */
  answer(player: PlayerHandle, id: string, choice: string | undefined): void {
    const { owner, panel, message } = this.#shownTo(player, id) ?? {};
    if (!owner || !panel) return;
    const { runner } = this.#needs;
    if (choice === undefined) {
      this.#put(id, [player], undefined);
      // Their page has already put it away, so it has to be sent again even if `onClose` shows the very same.
      this.#sent.get(player)?.set(id, '');
      if (panel.onClose) runner.soon({ owner, what: 'onClose', code: () => panel.onClose!(player) });
    } else if (panel.onPress && canPress(message!, choice))
      runner.soon({ owner, what: 'onPress', code: () => panel.onPress!(choice, player) });
  }

  /** Call from a step. A field that is not sent, or is sent too long a text, counts as left as it was shown. */
  fill(player: PlayerHandle, { id, field, text, last }: ClientMessage<'fill'>): void {
    const { owner, panel, message } = this.#shownTo(player, id) ?? {};
    if (!owner || !panel?.onSubmit) return;
    const fields = fieldsOf(message!);
    if (this.#filled.get(player)?.id !== id) this.#filled.set(player, { id, texts: new Map() });
    const { texts } = this.#filled.get(player)!;
    if (fields.some((shown) => shown.id === field && fits(text, shown.lengthMax))) texts.set(field, text);
    if (!last) return;
    this.#filled.delete(player);
    const values = Object.fromEntries(fields.map((shown) => [shown.id, oneLine(texts.get(shown.id) ?? shown.value)]));
    if (fields.length > 0)
      this.#needs.runner.soon({ owner, what: 'onSubmit', code: () => panel.onSubmit!(values, player) });
  }

  send(): void {
    for (const [id, players] of this.#stale) {
      for (const player of players) {
        const sent = this.#sent.get(player);
        const shown = this.#shownTo(player, id);
        if (!sent || sent.get(id) === shown?.json) continue;
        if (shown) sent.set(id, shown.json);
        else sent.delete(id);
        this.#needs.engine.send(player.id, shown?.message ?? eventMessage('hide', { id }));
      }
    }
    this.#stale.clear();
    for (const id of this.#loosened) this.#letGoOfHidden(id);
    this.#loosened.clear();
  }

  /** Only what differs is sent. */
  #charge(quota: Quota, id: string, audience: PlayerHandle[] | 'everyone', { json }: Shown): void {
    if (audience !== 'everyone')
      return quota.send(
        audience.filter((player) => this.#shownTo(player, id)?.json !== json),
        json.length,
      );
    const slot = this.#slots.get(id);
    if (slot?.everyone?.json !== json || slot.players.size > 0) quota.send(audience, json.length);
  }

  #letGoOfHidden(id: string): void {
    const [held, slot] = [this.#held.get(id)!, this.#slots.get(id)];
    const visible = new Set([slot?.everyone, ...(slot?.players.values() ?? [])]);
    for (const [shown, letGo] of held) if (!visible.has(shown) && held.delete(shown)) letGo();
    if (held.size === 0) this.#held.delete(id);
  }

  #shownTo(player: PlayerHandle, id: string): Shown | undefined {
    const slot = this.#slots.get(id);
    return slot?.players.has(player) ? slot.players.get(player) : slot?.everyone;
  }

  #put(id: string, audience: PlayerHandle[] | 'everyone', shown: Shown | undefined): void {
    const slot: Slot = this.#slots.get(id) ?? { everyone: undefined, players: new Map(), owners: new Set() };
    if (shown) slot.owners.add(shown.owner);
    if (audience === 'everyone') {
      this.#touch(id, slot.everyone?.json === shown?.json ? slot.players.keys() : this.#sent.keys());
      slot.everyone = shown;
      slot.players.clear();
    } else {
      this.#touch(id, audience);
      for (const player of audience) {
        if (player.exists && (shown ?? slot.everyone)) slot.players.set(player, shown);
        else slot.players.delete(player);
      }
    }
    this.#slots.set(id, slot);
    this.#prune(id, slot);
  }

  #prune(id: string, { everyone, players, owners }: Slot): void {
    if (this.#held.has(id)) this.#loosened.add(id);
    if (everyone) return;
    for (const shown of players.values()) if (shown) return;
    this.#slots.delete(id);
    for (const owner of owners) {
      this.#idsOf.get(owner)?.delete(id);
      this.#inUse.get(owner.plugin)?.delete(id);
    }
  }

  #touch(id: string, players: Iterable<PlayerHandle>): void {
    const stale = this.#stale.get(id) ?? new Set();
    for (const player of players) stale.add(player);
    this.#stale.set(id, stale);
  }

  #track(owner: Owner): Set<string> {
    owner.assertOpen();
    if (!this.#idsOf.has(owner)) {
      owner.own(() => this.#needs.writes.always(() => this.#clear(owner)));
      this.#idsOf.set(owner, new Set());
    }
    return this.#idsOf.get(owner)!;
  }

  #clear(owner: Owner): void {
    for (const id of this.#idsOf.get(owner) ?? []) {
      const slot = this.#slots.get(id);
      if (!slot) continue;
      const own = [...slot.players.keys()].filter((player) => slot.players.get(player)?.owner === owner);
      for (const player of own) slot.players.delete(player);
      this.#touch(id, slot.everyone?.owner === owner ? this.#sent.keys() : own);
      if (slot.everyone?.owner === owner) slot.everyone = undefined;
      this.#prune(id, slot);
      slot.owners.delete(owner);
    }
    this.#idsOf.delete(owner);
  }
}
