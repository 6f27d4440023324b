import { formatId, Refusal } from '@portalspace/common';
import { locate, roomOf } from '@portalspace/mover';
import { PICTURE_SIZE, serverFrames, type Sight, TICKS_PER_SECOND } from '@portalspace/protocol';
import { SIGHT_METERS } from '@portalspace/replication';
import { glimpse } from '@portalspace/replication/glimpse';
import type { PictureOptions } from '@portalspace/sdk';
import { type Simulation, spaceOf } from '@portalspace/sim';
import { isIndoors, outdoorCellAt, type Position, type WorldSource } from '@portalspace/space';
import type { Connections } from './connections.ts';
import type { DayClock } from './day-clock.ts';
import { LINGER_TICKS, type Streaming } from './streaming.ts';

/** Gives a PNG. It calls `look` when the picture's turn has come, and gives up once `signal` is aborted. */
export type DrawPicture = (look: () => Promise<Sight>, signal: AbortSignal) => Promise<Uint8Array<ArrayBuffer>>;

interface Needs {
  drawPicture?: DrawPicture;
  source?: WorldSource;
  sim: Simulation;
  streaming: Streaming;
  day: DayClock;
  connections: Connections;
  /** Applies what is waiting, and lets plugins answer. */
  sync(): void;
}

/** A chunk brings placements, and those bring scripts and models. A busy world is never done loading, so this ends the wait. */
const LOADING_ROUNDS_MAX = 8;

/** Takes pictures of one world, as a spectator would see it. That takes no tick. */
export class Pictures {
  readonly #needs: Needs;
  readonly #closing = new AbortController();
  readonly #taking = new Set<Promise<unknown>>();
  #lookedTick = -Infinity;

  constructor(needs: Needs) {
    this.#needs = needs;
  }

  /** The chunks that were loaded for a picture are freed only if the world ticks on for a while. */
  get needsTicks(): boolean {
    return this.#needs.sim.tick <= this.#lookedTick + LINGER_TICKS + TICKS_PER_SECOND;
  }

  /** Whatever the asker can mend is a `Refusal`. */
  async take(options: PictureOptions): Promise<Uint8Array<ArrayBuffer>> {
    const { drawPicture, source } = this.#needs;
    const { eye, target } = options;
    if (!drawPicture)
      throw new Refusal('Pictures are drawn by a server, and an exported game has none. Catch this, and do without.');
    if (!source) throw new Refusal('A world that is only a terrain has nothing to draw. Give it a "world" too.');
    if (eye.x === target.x && eye.y === target.y && eye.z === target.z)
      throw new Refusal('The eye and the target are the same point. Move one, to give the view a direction.');
    const taking = drawPicture(() => this.#look(options), this.#closing.signal);
    this.#taking.add(taking);
    return taking.finally(() => this.#taking.delete(taking));
  }

  /** Resolves when those that have been asked for so far are drawn, or have failed. */
  async idle(): Promise<void> {
    await Promise.allSettled(this.#taking);
  }

  close(): void {
    this.#closing.abort(new Error('The world closed before its picture was drawn.'));
  }

  async #look({ eye: given, target, size = PICTURE_SIZE, time, shading }: PictureOptions): Promise<Sight> {
    const { sim, day, connections } = this.#needs;
    const eye = await this.#load(given);
    const entities = glimpse(sim, { x: eye.x, y: eye.y, z: eye.z, space: spaceOf(sim, eye) });
    return {
      frame: new Uint8Array(serverFrames.encode([...connections.standingEvents(), ...entities])),
      worldSeconds: day.seconds,
      eye,
      target,
      ...size,
      timeOfDay: time === undefined ? undefined : (time / 24) % 1,
      flat: shading === 'flat',
    };
  }

  /** Loads all that a spectator there would be told of, and finds the eye's cell. */
  async #load(eye: PictureOptions['eye']): Promise<Position> {
    const { sim, streaming, sync } = this.#needs;
    const { x, y, z } = eye;
    const room = eye.cell !== undefined && isIndoors(eye.cell) ? eye.cell : undefined;
    this.#lookedTick = sim.tick;
    await streaming.cover({ x, y, z, cell: room }, SIGHT_METERS.enter);
    for (let round = 0; round === 0 || (streaming.isBusy && round < LOADING_ROUNDS_MAX); round++) {
      await streaming.begunLoads();
      this.#closing.signal.throwIfAborted();
      sync();
    }
    this.#lookedTick = sim.tick;
    if (room !== undefined && !roomOf(sim.space, room | 0, x, y))
      throw new Refusal(`This world has no room ${formatId(room)}. Leave the cell out to have the eye's room found.`);
    return { x, y, z, cell: room ?? (eye.cell === undefined ? locate(sim.space, eye) : outdoorCellAt(x, y)) };
  }
}
