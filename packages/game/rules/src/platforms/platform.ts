import type { PluginContext } from 'portalspace';
import { Channels } from '../switches/api.ts';

const MODEL = 'bundled:platform';
const DECK = { width: 3, depth: 3, height: 0.3 };
const TICK_SECONDS = 1 / 30;
/** On average. At its fastest it goes half as fast again, which still carries its riders. */
const SPEED_MAX = 30;

const travel = (help: string) => ({ type: 'number', min: -1000, max: 1000, default: 0, help }) as const;
/** Starts and stops gently. */
const ease = (share: number): number => share * share * (3 - 2 * share);

/** How far along its way a platform is that goes there, waits, comes back and waits. */
function shareAt(seconds: number, trip: number, wait: number): number {
  const into = seconds % (2 * (trip + wait));
  return Math.max(0, Math.min(1, (into - wait) / trip, 2 - (into - 2 * wait) / trip));
}

export function addPlatform(ctx: PluginContext): void {
  const channels = ctx.services.find(Channels);
  ctx.archetypes.add('platform', {
    fallback: true,
    props: {
      ahead: travel('How many metres it travels along its heading'),
      right: travel('How many metres it travels to its right'),
      up: travel('How many metres it rises'),
      seconds: { type: 'number', min: 0.1, max: 3600, default: 4, help: 'How long the trip takes, one way' },
      waitSeconds: { type: 'number', min: 0, max: 3600, default: 1, help: 'How long it rests at each end' },
      phase: { type: 'number', min: 0, max: 1, default: 0, help: 'How much of a round trip it is ahead of others' },
      turn: { type: 'number', min: -360, max: 360, default: 0, help: 'Degrees a second, clockwise' },
      channel: {
        type: 'text',
        names: 'channel',
        open: true,
        optional: true,
        help: 'It goes to the far end while this is on, and back when it is off',
      },
    },
    traits({ ahead, right, up, seconds }) {
      if (Math.hypot(ahead, right, up) > SPEED_MAX * seconds)
        throw new RangeError(`A platform travels at most ${SPEED_MAX} m/s. Give it more seconds than ${seconds}.`);
      return { model: MODEL, plate: false };
    },
    setup(platform, scope) {
      const { ahead, right, up, seconds, waitSeconds, phase, turn, channel } = platform.props;
      const { position: start, heading } = platform;
      platform.set({ solid: platform.traits.solid ?? (platform.model === MODEL ? DECK : true) });
      const [sine, cosine] = [Math.sin((heading * Math.PI) / 180), Math.cos((heading * Math.PI) / 180)];
      const [east, north] = [ahead * sine + right * cosine, ahead * cosine - right * sine];
      const travels = ahead !== 0 || right !== 0 || up !== 0;
      if (!travels && turn === 0) return;
      let share = 0;
      scope.events.on('tick', () => {
        const now = scope.time.seconds;
        const before = share;
        share = channel
          ? Math.max(0, Math.min(1, share + (channels?.isOn(channel) ? TICK_SECONDS : -TICK_SECONDS) / seconds))
          : shareAt(now + phase * 2 * (seconds + waitSeconds), seconds, waitSeconds);
        if (turn === 0 && share === before) return;
        const along = ease(share);
        const [x, y, z] = [start.x + east * along, start.y + north * along, start.z + up * along];
        platform.teleport({ x, y, z, cell: platform.position.cell, heading: heading + turn * now });
      });
    },
  });
}
