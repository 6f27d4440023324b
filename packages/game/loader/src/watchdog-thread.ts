// The watchdog's thread. It measures time in beats of its own, and so a pause of the process passes as one beat.
import { writeSync } from 'node:fs';
import { Session } from 'node:inspector';
import { workerData } from 'node:worker_threads';

/** Memory that the watchdog shares with the thread that it watches. Each array has one element, but for the name. */
export interface Dials {
  /** Wall time, without the time for which the process was paused or the machine asleep. */
  awakeMs: Float64Array;
  /** The same, except that time spent blocked or waiting for a core counts as a third. */
  runningMs: Float64Array;
  /** The number of the limited run that is in progress, 0 between runs, and -1 once the watchdog has chosen to stop one. */
  run: Int32Array;
  /** In running time, when that run is stopped, and when the process is ended unless its event loop has turned. */
  stopAtMs: Float64Array;
  endAtMs: Float64Array;
  /** As UTF-8 up to a zero, the plugin whose code was entered last. */
  suspect: Uint8Array;
}

const BEAT_MS = 50;
const GRACE_MS = 500;

const [dials, lastWords] = workerData as [Dials, string];
const { awakeMs, runningMs, run, stopAtMs, endAtMs, suspect } = dials;
let before = { wallMs: performance.now(), cpu: process.cpuUsage() };
let hang: { endAtMs: number; sinceMs: number; isNamed: boolean } | undefined;

/** The main thread acts on it at once, even in the middle of a loop or of a pattern's match. */
function interrupt(method: string, params: object): void {
  const session = new Session();
  session.connectToMainThread();
  session.post(method, params, () => session.disconnect());
}

/** A main thread that only waits for its log to be read is not hung, and then this write fails or waits as well. */
function noteHang(): void {
  const name = Buffer.from(suspect.subarray(0, suspect.indexOf(0))).toString();
  const msg = `The server has stopped answering.${name && ` The last plugin to run was ${name}.`}`;
  try {
    writeSync(2, `${JSON.stringify({ level: 'error', time: new Date(), msg })}\n`);
    hang = { endAtMs: endAtMs[0], sinceMs: awakeMs[0], isNamed: false };
  } catch {
    hang = undefined;
  }
}

function checkForHang(): void {
  if (runningMs[0] < endAtMs[0]) return;
  if (hang?.endAtMs !== endAtMs[0]) return noteHang();
  const waitedMs = awakeMs[0] - hang.sinceMs;
  if (waitedMs > 3 * GRACE_MS) process.kill(process.pid, 'SIGKILL');
  if (waitedMs < GRACE_MS || hang.isNamed) return;
  hang.isNamed = true;
  interrupt('Runtime.evaluate', { expression: lastWords });
}

setInterval(() => {
  const { user, system } = process.cpuUsage(before.cpu);
  const beatMs = Math.min(2 * BEAT_MS, performance.now() - before.wallMs);
  before = { wallMs: performance.now(), cpu: process.cpuUsage() };
  awakeMs[0] += beatMs;
  runningMs[0] += Math.max(beatMs / 3, Math.min(beatMs, (user + system) / 1000));
  const number = Atomics.load(run, 0);
  if (number > 0 && runningMs[0] > stopAtMs[0] && Atomics.compareExchange(run, 0, number, -1) === number)
    interrupt('Runtime.terminateExecution', {});
  checkForHang();
}, BEAT_MS);
