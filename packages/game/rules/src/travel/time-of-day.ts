import type { Player } from 'portalspace';
import type { Context } from './settings.ts';

const MOMENTS = [
  { label: 'dawn', color: '#f2a65a', hour: 6.25 },
  { label: 'noon', color: '#ffd94a', hour: 12 },
  { label: 'dusk', color: '#d0566b', hour: 18.25 },
  { label: 'midnight', color: '#3b4a9c', hour: 0 },
];
const WORDS = [...MOMENTS.map(({ label }) => label), 'earlier', 'later', 'stop', 'run'];
const CLOCK = /^(\d{1,2})(?:[:.h]?([0-5]\d))?\s*(?:([ap])\.?m\.?)?$/;

/** `18:30`, `1830`, `18` or `6:30 pm`. */
function readClock(text: string): number | undefined {
  const [, hours, minutes = 0, half] = CLOCK.exec(text) ?? [];
  if (hours === undefined || Number(hours) > (half ? 12 : 24)) return undefined;
  const whole = half ? (Number(hours) % 12) + (half === 'p' ? 12 : 0) : Number(hours) % 24;
  return whole + Number(minutes) / 60;
}

function describe({ time }: Context): string {
  const minutes = Math.floor(60 * time.hour + 1e-6);
  const clock = [Math.floor(minutes / 60), minutes % 60].map((part) => String(part).padStart(2, '0')).join(':');
  return `It is ${clock}${time.isHourHeld ? ', and the clock is stopped' : ''}.`;
}

/** Returns whether the word was understood. */
function setTimeFrom({ time }: Context, word: string): boolean {
  const { hour: now, isHourHeld } = time;
  const steps = new Map(Object.entries({ earlier: 23, later: 1, stop: 0, run: 0 }));
  const hour = steps.has(word)
    ? (now + steps.get(word)!) % 24
    : (MOMENTS.find(({ label }) => label === word)?.hour ?? readClock(word));
  if (hour !== undefined) time.setHour(hour, { hold: word === 'stop' || (isHourHeld && word !== 'run') });
  return hour !== undefined;
}

function showPanel(ctx: Context, player: Player): void {
  const capital = (word: string): string => word[0].toUpperCase() + word.slice(1);
  const cells = MOMENTS.map(({ label, color }) => ({ id: label, label: capital(label), color }));
  const buttons = ['earlier', ctx.time.isHourHeld ? 'run' : 'stop', 'later'].map((id) => ({ id, label: capital(id) }));
  ctx.ui.show(player, 'time', {
    type: 'panel',
    title: 'Time of day',
    sections: [{ text: describe(ctx), cells, buttons }],
    onPress(word) {
      if (!player.can(ctx.settings.setTime)) return ctx.ui.hide(player, 'time');
      setTimeFrom(ctx, word);
      showPanel(ctx, player);
    },
  });
}

export function addTimeOfDay(ctx: Context): void {
  const maySet = (player: Player): boolean => player.can(ctx.settings.setTime);
  ctx.commands.add('time', {
    help: 'Tell the time of day, or set it if you may',
    args: { to: { type: 'text', optional: true, help: `18:30, or one of ${WORDS.join(', ')}` } },
    suggest: (player) => (maySet(player) ? WORDS : []),
    run({ player, args: { to } }) {
      if (to === undefined) return maySet(player) ? showPanel(ctx, player) : player.tell(describe(ctx));
      if (!maySet(player)) return player.tell('You may not set the time.');
      if (setTimeFrom(ctx, to.toLowerCase())) return player.tell(describe(ctx));
      player.tell(`"${to}" is not a time. Write it as 18:30, or as one of ${WORDS.join(', ')}.`);
    },
  });
}
