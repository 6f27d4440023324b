import { inputOf } from '@portalspace/protocol';
import { encodeDelta, encodeKeyframe, type Scene } from '@portalspace/replication';
import type { Channel } from './channel.ts';
import type { Owner, OwnerParts } from './ends.ts';
import { BatchReader, Down, pack, type StreamFrame, Up } from './ops.ts';
import { RemoteSeat, type SeatHost } from './remote-seat.ts';

/** What the edge has been sent of one scene. */
interface Stream {
  readonly id: number;
  /** Absent while it needs a keyframe. */
  tick: number | undefined;
  watchers: number;
}

const INPUT_FIELDS = 7;

export class OwnerEnd implements Owner {
  readonly #channel: Channel;
  readonly #parts: OwnerParts;
  readonly #seats = new Map<number, RemoteSeat>();
  readonly #streams = new Map<Scene, Stream>();
  #frames: Uint8Array[] = [];
  #batch: unknown[] = [];
  #streamsMade = 0;
  #framesMade = 0;
  readonly #host: SeatHost = {
    gaps: 0,
    batch: () => this.#openBatch(),
    watch: (scene) => this.#watch(scene),
    unwatch: (scene) => this.#unwatch(scene),
    publish: (scene) => this.#publish(scene),
    remove: (seat) => void this.#seats.delete(seat),
  };

  constructor(channel: Channel, parts: OwnerParts) {
    this.#channel = channel;
    this.#parts = parts;
    channel.listen({ message: (bytes) => this.#receive(bytes), closed: () => this.#dropAll() });
  }

  get seats(): number {
    return this.#seats.size;
  }

  close(): void {
    this.#flush();
    this.#channel.close();
    this.#dropAll();
  }

  #dropAll(): void {
    for (const seat of this.#seats.values()) seat.end('dropped');
  }

  /** A tick awaits nothing, so all that it says goes in one batch. */
  #openBatch(): unknown[] {
    if (this.#batch.length === 0) queueMicrotask(() => this.#flush());
    return this.#batch;
  }

  #flush(): void {
    if (this.#batch.length === 0) return;
    const [frames, batch] = [this.#frames, this.#batch];
    this.#frames = [];
    this.#batch = [];
    for (const frame of frames) this.#channel.send(frame, 'stream');
    this.#channel.send(pack(batch), 'reliable');
  }

  #watch(scene: Scene): number {
    const stream = this.#streams.get(scene) ?? { id: this.#streamsMade++, tick: undefined, watchers: 0 };
    this.#streams.set(scene, stream);
    stream.watchers++;
    return stream.id;
  }

  #unwatch(scene: Scene): void {
    const stream = this.#streams.get(scene)!;
    if (--stream.watchers > 0) return;
    this.#streams.delete(scene);
    this.#openBatch().push(Down.forget, stream.id);
  }

  #publish(scene: Scene): void {
    const stream = this.#streams.get(scene)!;
    const { worldId, tick } = scene;
    if (stream.tick === tick) return;
    if (stream.tick === tick - 1) {
      this.#frames.push(pack([++this.#framesMade, encodeDelta(scene)] satisfies StreamFrame));
      this.#openBatch().push(Down.tick, stream.id, this.#framesMade);
    } else this.#openBatch().push(Down.keyframe, stream.id, worldId, encodeKeyframe(scene));
    stream.tick = tick;
  }

  #receive(bytes: Uint8Array): void {
    try {
      for (const batch = new BatchReader(bytes); !batch.isDone;) this.#apply(batch);
    } catch (error) {
      this.#parts.log.error({ err: error }, 'What an edge sent could not be handled, so its players must join again');
      this.close();
    }
  }

  /** A seat that has ended here may still have messages on their way. */
  #apply(batch: BatchReader): void {
    const op = batch.next();
    const number = batch.next();
    const seat = this.#seats.get(number);
    if (op === Up.input) {
      seat?.receive(inputOf(batch.values as number[], batch.at));
      batch.at += INPUT_FIELDS;
    } else if (op === Up.message) {
      const message = batch.next<Parameters<RemoteSeat['receive']>[0]>();
      seat?.receive(message);
    } else if (op === Up.end) {
      const how = batch.next<'left' | 'dropped'>();
      seat?.end(how);
    } else if (op === Up.crossed) seat?.crossed();
    else if (op === Up.seat) void this.#seat(number, batch.next());
    else this.#restart(number);
  }

  #restart(streamId: number): void {
    for (const stream of this.#streams.values()) if (stream.id === streamId) stream.tick = undefined;
    this.#host.gaps++;
  }

  async #seat(number: number, ticket: unknown): Promise<void> {
    const link = new RemoteSeat(number, this.#host);
    this.#seats.set(number, link);
    try {
      link.connect(await this.#parts.seat(ticket, { link, missed: link.missed }));
    } catch (error) {
      this.#parts.log.error({ err: error }, 'A client of an edge could not be seated');
      link.close('server_error', "Something went wrong on the server. The host's log has the details.");
    }
  }
}
