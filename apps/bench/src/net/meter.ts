import { subscribe } from 'node:diagnostics_channel';
import type { Socket } from 'node:net';
import { EdgeMeter } from './edge-meter.ts';
import { type Job, type Listening, type Measurement, nextMessage, percentile } from './messages.ts';

/** Seven seconds. A server that runs late gets the same number of ticks or twice the time, whichever ends first. */
const WARM_UP_TICKS = 210;
/** Ticks in lockstep are long, and are not cut short by the time that they take. */
const LOCKSTEP_TICKS = 90;

function cpuMs(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

/** Measures the server process that it runs in, the same way for every kind. */
export class Meter {
  readonly job = JSON.parse(process.argv[2]) as Job;
  readonly #sockets: Socket[] = [];
  readonly #edges = this.job.edges > 0 ? new EdgeMeter() : undefined;
  #state: 'waiting' | 'warming' | 'measuring' | 'done' = 'waiting';
  #cpuAtTicks: number[] = [];
  #sinceMs = 0;
  #bytesBefore = 0;

  constructor() {
    subscribe('net.server.socket', (event) => this.#sockets.push((event as { socket: Socket }).socket));
    process.on('disconnect', () => process.exit(0));
  }

  get isRunning(): boolean {
    return this.#state !== 'waiting';
  }

  /** Resolves once every bot has joined. */
  async announce(listening: Listening): Promise<void> {
    process.send!(listening);
    await nextMessage(process);
  }

  start(): void {
    this.#enter('warming');
  }

  /** Call at the start of every tick. */
  tick(): void {
    if (this.#state === 'waiting' || this.#state === 'done') return;
    const ticks = this.#cpuAtTicks.push(cpuMs()) - 1;
    if (this.#state === 'warming' && this.#hasElapsed(ticks, WARM_UP_TICKS)) {
      this.#enter('measuring');
      this.#cpuAtTicks.push(cpuMs());
    } else if (this.#state === 'measuring' && this.#hasElapsed(ticks, this.job.windowTicks)) {
      process.send!(this.#measure(ticks));
      this.#state = 'done';
    }
  }

  #hasElapsed(ticks: number, wanted: number): boolean {
    if (this.job.lockstep) return ticks >= LOCKSTEP_TICKS;
    return ticks >= wanted || (ticks >= 15 && performance.now() - this.#sinceMs > (2 * wanted * 1000) / 30);
  }

  #bytes(): number {
    return this.#sockets.reduce((sum, socket) => sum + socket.bytesWritten, 0);
  }

  #enter(state: 'warming' | 'measuring'): void {
    this.#state = state;
    this.#bytesBefore = this.#bytes();
    this.#cpuAtTicks = [];
    this.#edges?.restart();
    this.#sinceMs = performance.now();
  }

  #measure(ticks: number): Measurement {
    const cpu = this.#cpuAtTicks;
    return {
      cpuMsPerTick: (cpu[ticks] - cpu[0]) / ticks,
      // At 30 Hz, so that a late server is shown with the bytes that it would need.
      bytesPerClientPerSecond: (30 * (this.#bytes() - this.#bytesBefore)) / ticks / this.job.scene.players,
      ticksPerSecond: (1000 * ticks) / (performance.now() - this.#sinceMs),
      p99TickMs: percentile(
        cpu.slice(1).map((ms, i) => ms - cpu[i]),
        0.99,
      ),
      rssMb: process.memoryUsage.rss() / 2 ** 20,
      edgesCpuMsPerTick: this.#edges?.cpuMsPerTick,
    };
  }
}
