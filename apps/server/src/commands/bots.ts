import { randomBytes } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { baseUrlOf, ConnectError, LoadBot, openSocket, startTicker, type WorldSocket } from '@portalspace/client';
import { Refusal } from '@portalspace/common';
import { TICKS_PER_SECOND } from '@portalspace/protocol';
import { headingOf, type Position } from '@portalspace/space';
import { Command, InvalidArgumentError } from 'commander';
import { type Flags, resolveForWorld, settingOptions } from '../serve/settings.ts';

const BOTS_MAX = 2000;
const JOINING_AT_ONCE = 25;
const JOIN_WAIT_MS = 30_000;
const REPORT_SECONDS = 5;
/** A bot that has strayed this far from where it started heads back. */
const RANGE_METERS = 400;

interface Wanderer {
  name: string;
  bot: LoadBot;
  socket: WorldSocket;
  home: Position;
}

interface Traffic {
  bytes: number;
  /** Why each bot that has been disconnected was. */
  endings: ConnectError[];
}

function wholeNumber(max: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= 1 && Number(text) <= max) return Number(text);
    throw new InvalidArgumentError(`Give a whole number from 1 to ${max}.`);
  };
}

async function join(base: URL, name: string, invite: string | undefined, traffic: Traffic): Promise<Wanderer> {
  const bot = new LoadBot();
  let opening!: Promise<WorldSocket>;
  const home = await new Promise<Position>((resolve, reject) => {
    setTimeout(
      () => reject(new ConnectError('timed_out', `${base.href} did not answer in time.`)),
      JOIN_WAIT_MS,
    ).unref();
    opening = openSocket(
      base,
      { name, invite },
      {
        onFrame(messages, bytes) {
          traffic.bytes += bytes;
          bot.receive(messages);
          if (bot.position) resolve(bot.position);
        },
        onEnd(reason) {
          traffic.endings.push(reason);
          reject(reason);
        },
      },
    );
  });
  return { name, bot, socket: await opening, home };
}

/** Picks a new way about every three seconds. */
function wander({ bot, socket, home }: Wanderer): void {
  if (Math.random() < 1 / (3 * TICKS_PER_SECOND) || bot.snapshots < TICKS_PER_SECOND / 2) {
    const { x, y } = bot.position ?? home;
    const strayed = Math.hypot(home.x - x, home.y - y) > RANGE_METERS;
    const heading = strayed ? headingOf(home.x - x, home.y - y) : 360 * Math.random();
    bot.inputs.set({ forward: 1, heading, run: Math.random() < 0.5 });
  }
  socket.send([bot.step()]);
}

/** Returns a function that prints what has happened since it was last called. */
function createReporter(wanderers: readonly Wanderer[], traffic: Traffic): () => void {
  const measure = (): { ms: number; bytes: number; snapshots: number } => ({
    ms: performance.now(),
    bytes: traffic.bytes,
    snapshots: wanderers.reduce((sum, { bot }) => sum + bot.snapshots, 0),
  });
  let last = measure();
  return () => {
    const now = measure();
    const connected = wanderers.length - traffic.endings.length;
    const botSeconds = (Math.max(1, connected) * (now.ms - last.ms)) / 1000;
    const rates = `${((now.snapshots - last.snapshots) / botSeconds).toFixed(1)} snapshots/s and ${((now.bytes - last.bytes) / botSeconds / 1000).toFixed(2)} kB/s each`;
    const lost =
      traffic.endings.length > 0
        ? `; ${traffic.endings.length} lost, the last with: ${traffic.endings.at(-1)!.message}`
        : '';
    console.log(`${connected} bots, ${rates}${lost}`);
    last = now;
  };
}

/** A client cannot choose its world, so the server is told through its data folder, as only its operator can. */
async function sendToWorld(wanderers: readonly Wanderer[], world: string, flags: Flags): Promise<void> {
  const { atDesk } = await import('./desk.ts');
  await atDesk(flags, (desk) => desk.order({ type: 'send', names: wanderers.map(({ name }) => name), world }));
  const deadlineMs = performance.now() + JOIN_WAIT_MS;
  while (wanderers.some(({ bot }) => bot.world.split('#')[0] !== world)) {
    if (performance.now() > deadlineMs)
      throw new Refusal(`The bots did not all reach ${world}. See the server's log, and give its folder as --data.`);
    await sleep(100);
  }
  for (const wanderer of wanderers) wanderer.home = wanderer.bot.position!;
}

async function runBots(
  address: string,
  options: Flags & { count: number; seconds?: number; invite?: string },
): Promise<void> {
  const flags = { data: options.data, config: options.config, world: options.world };
  const world = options.world === undefined ? undefined : resolveForWorld(flags, process.env).world.id;
  const wanderers: Wanderer[] = [];
  const traffic: Traffic = { bytes: 0, endings: [] };
  const stopTicker = startTicker((dueMs) => dueMs.forEach(() => wanderers.forEach(wander)));
  let stopped = false;
  const signalled = new Promise((resolve) => process.once('SIGINT', resolve).once('SIGTERM', resolve)).then(
    () => (stopped = true),
  );
  const isOver = (): boolean => stopped;
  try {
    const base = baseUrlOf(address);
    const invite = options.invite ?? new URL(address).searchParams.get('invite') ?? undefined;
    const run = randomBytes(3).toString('hex');
    while (wanderers.length < options.count && !isOver()) {
      const names = Array.from(
        { length: Math.min(JOINING_AT_ONCE, options.count - wanderers.length) },
        (_, i) => `bot-${run}-${wanderers.length + i + 1}`,
      );
      await Promise.all(names.map(async (name) => wanderers.push(await join(base, name, invite, traffic))));
    }
    if (world !== undefined) await sendToWorld(wanderers, world, flags);
    console.log(
      `${wanderers.length} bots have joined${world === undefined ? '' : ` ${world}`}.${options.seconds ? '' : ' Stop them with Ctrl+C.'}`,
    );
    const report = createReporter(wanderers, traffic);
    for (let left = options.seconds ?? Infinity; left > 0 && !isOver(); left -= REPORT_SECONDS) {
      await Promise.race([signalled, sleep(1000 * Math.min(left, REPORT_SECONDS), undefined, { ref: false })]);
      if (traffic.endings.length === wanderers.length) throw traffic.endings.at(-1)!;
      report();
    }
  } catch (error) {
    throw error instanceof ConnectError
      ? new Refusal(`${error.message} (${wanderers.length} bots had joined.)`)
      : error;
  } finally {
    stopTicker();
    await Promise.all(wanderers.map(({ socket }) => socket.close()));
  }
}

export function botsCommand(): Command {
  const command = new Command('bots')
    .description('Load your own server with wandering players.')
    .argument('<url>', 'the link that the server printed')
    .option('--count <number>', 'how many', wholeNumber(BOTS_MAX), 10)
    .option('--seconds <number>', 'stop after this long', wholeNumber(86_400))
    .option('--invite <code>', 'if the link does not carry it')
    .option('--world <id>', "take them to this world; it needs the server's data folder")
    .action(runBots);
  for (const option of settingOptions(['data', 'database'])) command.addOption(option);
  return command;
}
