// The layers of one figure. Over the lowest lies its lasting motion, then the tree's other layers, and then a motion
// that plays once.
import type { Rig } from '@portalspace/space';
import { LayerRun, MachineRun, stateOf } from './layer-run.ts';
import { BLEND_SECONDS, type Playback, secondsOf } from './playback.ts';
import type { Senses, Situation } from './senses.ts';
import { StateRun } from './state-run.ts';
import type { Tree } from './tree.ts';

const NOTHING = stateOf(undefined);

export class TreeRun {
  readonly senses: Senses;
  readonly #machines: MachineRun[];
  readonly #lasting = new LayerRun();
  readonly #once = new LayerRun();
  /** Lowest first. */
  readonly #layers: LayerRun[];
  /** The motion that plays once begins to fade when it has played this much of itself. */
  #onceUntil = Infinity;

  /** States that began before the figure was first seen are `ageSeconds` along. */
  constructor(rig: Rig, tree: Tree, now: Situation, ageSeconds: number, before: TreeRun | undefined) {
    const senses = (this.senses = { rig, tree, now, fired: [], events: [] });
    const isSameRig = before?.senses.rig === rig;
    this.#machines = [tree.base, ...tree.layers].map((layer, index) => {
      const run = before && before.#machines.at(index)?.current;
      const standIn = index === 0 ? 'idle' : undefined;
      return new MachineRun(senses, layer, { standIn, ageSeconds, before: run && { run, isSameRig } });
    });
    this.#layers = [this.#machines[0], this.#lasting, ...this.#machines.slice(1), this.#once];
    const [lasting, once] = before ? [before.#lasting.current, before.#once.current] : [];
    const first = new StateRun(senses, stateOf(this.#lastingMotion));
    this.#lasting.enter(lasting?.state.name === first.state.name ? first.takeOver(lasting) : first.skip(ageSeconds), 0);
    const goesOn = once && once.members.length > 0;
    this.#once.enter(new StateRun(senses, once?.state ?? NOTHING, once?.members[0]?.isInPlace), 0);
    if (!goesOn) return;
    this.#once.current!.takeOver(once).weight = 1;
    this.#onceUntil = before!.#onceUntil;
  }

  /** The name of the state that each of the tree's machines is in, lowest first. */
  get states(): string[] {
    return this.#machines.map(({ current }) => current!.state.name);
  }

  get #lastingMotion(): string | undefined {
    const { now } = this.senses;
    return now.lasting && now.canPlay(now.lasting) ? now.lasting : undefined;
  }

  /** Call after `advance`. It starts from its beginning, even if it was playing already. */
  playOnce(motion: string, isInPlace: boolean): void {
    const { senses } = this;
    const seconds = secondsOf(senses.rig.motions[motion]);
    // The fade covers the end of a motion, unless the entity is moving to it.
    this.#onceUntil = seconds === 0 ? 0 : isInPlace ? 1 : Math.max(0.5, 1 - BLEND_SECONDS / seconds);
    const run = new StateRun(senses, stateOf(motion, false), isInPlace);
    this.#once.enter(run, isInPlace ? Math.min(BLEND_SECONDS, seconds / 5) : BLEND_SECONDS);
    this.#once.advance(senses, 0);
  }

  advance(): void {
    const { senses } = this;
    const lasting = this.#lastingMotion;
    if (this.#lasting.current!.state.name !== (lasting ?? ''))
      this.#lasting.enter(new StateRun(senses, stateOf(lasting)), BLEND_SECONDS);
    if (this.#once.current!.progress >= this.#onceUntil) {
      this.#onceUntil = Infinity;
      this.#once.enter(new StateRun(senses, NOTHING), BLEND_SECONDS, true);
    }
    for (const layer of this.#layers) layer.advance(senses, senses.now.elapsedSeconds);
    if (senses.tree.events.size === 0) return;
    for (let i = this.#layers.length - 1; i >= 0; i--) {
      const layer = this.#layers[i];
      if (layer.shown.weight > 0 || layer === this.#once) layer.listEvents(senses);
      if (layer.covers) break;
    }
  }

  show(playback: Playback): void {
    const shown = (playback.layers ??= []);
    let count = 0;
    for (const layer of this.#layers) {
      if (layer.covers) count = 0;
      if (layer.shown.weight > 0) shown[count++] = layer.shown;
    }
    if (shown.length !== count) shown.length = count;
    const chief = this.#once.current!.chief ?? this.#lasting.current!.chief ?? this.#machines[0].current!.chief!;
    playback.motion = chief.motion;
    playback.seconds = chief.seconds;
    playback.fromSeconds = Math.min(chief.seconds, chief.fromProgress * chief.length);
  }
}
