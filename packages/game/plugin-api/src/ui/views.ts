import { check, type Owner, type Writes } from '@portalspace/plugin-host';
import { type EventData, eventMessage, USUAL_VIEW } from '@portalspace/protocol';
import type { Audience, Position, View } from '@portalspace/sdk';
import { z } from 'zod';
import type { Engine } from '../engine.ts';
import { PlayerHandle } from '../entities/player.ts';
import { color } from '../schemas.ts';
import { readAudience } from './audience.ts';
import { type CheckedCamera, readCamera } from './cameras.ts';

type WireView = EventData['view'];
type Settings = Omit<View, 'camera' | 'palette'> & { camera?: CheckedCamera; palette?: number[] };
/** For each key, what each context has set. The latest is last. */
type Layers = { [Key in keyof Settings]-?: Map<Owner, NonNullable<Settings[Key]>> };

const SWITCHES = ['fly', 'map', 'minimap'] as const;
const KEYS = ['camera', 'renderer', 'palette', ...SWITCHES] as const;
const USUAL_JSON = JSON.stringify(USUAL_VIEW);

const onOff = z.boolean().optional();
const viewSchema = z.strictObject({
  camera: z.unknown().optional(),
  fly: onOff,
  map: onOff,
  minimap: onOff,
  renderer: z.enum(['gl', 'cpu']).optional(),
  palette: z.array(color).min(2).max(256).optional(),
});

const noLayers = (): Layers => Object.fromEntries(KEYS.map((key) => [key, new Map()])) as Layers;
const latest = <Value>(layer: Map<Owner, Value> | undefined): Value | undefined =>
  layer?.size ? [...layer.values()].at(-1) : undefined;

/** Whose surroundings a viewer is sent in place of their own. */
const focusOf = ({ camera }: WireView): Position | number | undefined => camera?.at ?? camera?.target?.entityId;

/** Each player's camera and renderer, and whether they may fly and use the maps. */
export class Views {
  readonly #needs: { engine: Engine; writes: Writes };
  readonly #players: ReadonlyMap<number, PlayerHandle>;
  readonly #everyone = noLayers();
  readonly #own = new WeakMap<PlayerHandle, Layers>();
  readonly #owners = new Set<Owner>();
  /** As JSON, the view that each connection has. */
  readonly #sent = new WeakMap<object, string>();
  #sentToSpectators = USUAL_JSON;
  #isInUse = false;

  constructor(needs: { engine: Engine; writes: Writes }, players: ReadonlyMap<number, PlayerHandle>) {
    this.#needs = needs;
    this.#players = players;
  }

  set(owner: Owner, to: Audience, view: View): void {
    const { engine, writes } = this.#needs;
    const audience = readAudience(to);
    const { palette } = check(viewSchema, view, 'view');
    const settings: Settings = { ...view, palette, camera: view.camera && readCamera(engine, view.camera) };
    const keys = KEYS.filter((key) => key in view);
    owner.assertOpen();
    if (!this.#owners.has(owner)) owner.own(() => writes.always(() => this.#clear(owner)));
    this.#owners.add(owner);
    const apply = (): void => {
      if (owner.ended) return;
      this.#isInUse = true;
      for (const layers of audience === 'everyone' ? [this.#everyone] : audience.map((one) => this.#layersOf(one))) {
        for (const key of keys) {
          layers[key].delete(owner);
          if (settings[key] !== undefined) layers[key].set(owner, settings[key] as never);
        }
      }
    };
    writes.push(apply, undefined, owner.plugin);
  }

  /** Without a player, a spectator's. Anyone can spectate, so a spectator lacks whatever is turned off for somebody. */
  of(player: PlayerHandle | undefined): WireView {
    const own = player && this.#own.get(player);
    const camera = latest(own?.camera) ?? latest(this.#everyone.camera);
    const others = player ? [] : Array.from(this.#players.values(), (other) => this.#own.get(other));
    const isOn = (key: (typeof SWITCHES)[number], usually = true): boolean =>
      (latest(own?.[key]) ?? latest(this.#everyone[key]) ?? usually) &&
      others.every((layers) => latest(layers?.[key]) !== false);
    const renderer = latest(own?.renderer) ?? latest(this.#everyone.renderer);
    const palette = latest(own?.palette) ?? latest(this.#everyone.palette);
    const look = { ...(renderer && { renderer }), ...(palette && { palette }) };
    const switches = { fly: isOn('fly', !camera), map: isOn('map'), minimap: isOn('minimap'), ...look };
    if (!camera) return switches;
    const { wire, entity } = camera;
    const isLost = entity && (entity === player || !entity.exists || !entity.isVisibleTo(player));
    return { ...switches, camera: isLost ? { ...wire, target: undefined } : wire };
  }

  /** Call at least once a tick. A target may have gone or hidden, and a player may have a new connection. */
  send(): void {
    if (!this.#isInUse) return;
    const { engine } = this.#needs;
    this.#isInUse = this.#owners.size > 0;
    for (const player of this.#players.values()) {
      const link = PlayerHandle.linkOf(player);
      const view = this.of(player);
      const json = JSON.stringify(view);
      if (!link || json === (this.#sent.get(link) ?? USUAL_JSON)) continue;
      this.#sent.set(link, json);
      engine.send(player.id, eventMessage('view', view));
      engine.focus(player.id, focusOf(view));
    }
    const view = this.of(undefined);
    const json = JSON.stringify(view);
    if (json !== this.#sentToSpectators) engine.setSpectatorView(view, focusOf(view));
    this.#sentToSpectators = json;
  }

  #layersOf(player: PlayerHandle): Layers {
    if (!this.#own.has(player)) this.#own.set(player, noLayers());
    return this.#own.get(player)!;
  }

  #clear(owner: Owner): void {
    this.#owners.delete(owner);
    for (const layers of [this.#everyone, ...Array.from(this.#players.values(), (player) => this.#own.get(player))])
      for (const key of KEYS) layers?.[key].delete(owner);
  }
}
