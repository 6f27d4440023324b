import { type ClientMessage, TICKS_PER_SECOND, unpackIntent } from '@portalspace/protocol';
import type { Simulation } from '@portalspace/sim';

/** Long enough for a first visit on a slow link. A page that takes longer counts as ready. */
const LOADING_TICKS_MAX = 120 * TICKS_PER_SECOND;
/** What a player sent before they heard of a teleport may come this much after it. */
const IN_FLIGHT_TICKS = TICKS_PER_SECOND;

/** Whether a message shows that its sender is taking part. Looking around and chatting do not. */
function isPlay(message: ClientMessage): boolean {
  if (message.type === 'input') return message.forward !== 0 || message.strafe !== 0 || unpackIntent(message).jump;
  if (message.type === 'fill') return true;
  if (message.type === 'answer') return typeof message.choice === 'string';
  return message.type === 'command' ? message.text.trim().startsWith('/') : message.type === 'use';
}

/**
 * Whether a player can see where they are. One whose client loads is not ready after a join or a teleport until it says
 * so, or until they play, so that it is no shield for one who does.
 */
export class Arrival {
  readonly #sim: Simulation;
  readonly #playerId: number;
  /** Absent for a client that is always ready. */
  #connectedTick: number | undefined;
  /** The count of the player's teleports when they were last ready, on this connection. */
  #readyWarps: number | undefined;

  constructor(sim: Simulation, playerId: number) {
    this.#sim = sim;
    this.#playerId = playerId;
  }

  get isReady(): boolean {
    if (this.#connectedTick === undefined) return true;
    const { warps, warpTick } = this.#latestWarp();
    return warps === this.#readyWarps || this.#sim.tick - Math.max(warpTick, this.#connectedTick) > LOADING_TICKS_MAX;
  }

  /** The player has a new connection. */
  restart(loads: boolean): void {
    this.#connectedTick = loads ? this.#sim.tick : undefined;
    this.#readyWarps = undefined;
  }

  /** `toldWarps` is the count of teleports that the client had heard of when it sent the message, if that is known. */
  hear(message: ClientMessage, toldWarps: number | undefined): void {
    if (this.isReady) return;
    const { warps, warpTick } = this.#latestWarp();
    const isInFlight = toldWarps !== warps && this.#sim.tick - warpTick <= IN_FLIGHT_TICKS;
    const ends =
      message.type === 'ready' ? toldWarps === warps : message.type === 'action' || (isPlay(message) && !isInFlight);
    if (ends) this.#readyWarps = warps;
  }

  #latestWarp(): { warps: number; warpTick: number } {
    const slot = this.#sim.slots.get(this.#playerId);
    const { warps, warpTick } = this.#sim.components.Transform;
    return slot === undefined ? { warps: 0, warpTick: -Infinity } : { warps: warps[slot], warpTick: warpTick[slot] };
  }
}
