import type { Player, PluginContext, Sound } from 'portalspace';
import { ahead, raised } from '../common/spots.ts';
import type { Barrow } from './barrow.ts';

const chirp = (notes: string): Sound => ({ notes, noteSeconds: 0.05, wave: 'sine', volume: 0.14 });

const DAY = ['E7 G7 - E7 G7 - - C7:2', 'A7 F7 A7 F7 A7 F7 - D7:3', 'C7:2 E7 - C7:2 E7 - G7 A7 G7', 'B6:3 - G6:4'].map(
  chirp,
);
const NIGHT: Sound[] = [
  { ...chirp('C8 - C8 - C8 - - - - - C8 - C8 - C8'), noteSeconds: 0.03, volume: 0.07 },
  { notes: 'G4:3 - - E4 - E4:5', noteSeconds: 0.12, wave: 'sine', volume: 0.15 },
];
const UNDERGROUND: Sound[] = [
  { notes: 'A6 E7 - - - - - - - - - G6 D7', noteSeconds: 0.03, wave: 'sine', volume: 0.16 },
  { notes: 'A1:6 A#1:5 A1:8', noteSeconds: 0.2, volume: 0.3 },
  { notes: 'C3:5 D3:4 A2:8', noteSeconds: 0.15, wave: 'noise', volume: 0.08 },
];
const ANVIL: Sound = { notes: 'E6 - - - - E6 - - B6', noteSeconds: 0.07, volume: 0.2, range: 22 };
const BELL: Sound = { notes: 'E4:3 C4:3 D4:3 G3:6', noteSeconds: 0.25, wave: 'sine', volume: 0.4, range: 150 };

const isDay = (hour: number): boolean => hour >= 5 && hour < 20;

/** Birds, crickets and drips around each player, the smith's hammer, and the chapel's bell on the hour. */
export function playAmbience(ctx: PluginContext, barrow: Barrow | undefined): void {
  const { time, ui, random, world } = ctx;

  function soundsAround({ position }: Player): Sound[] {
    if (barrow?.tileOf(position)) return UNDERGROUND;
    return ctx.world.isIndoors(position) ? [] : isDay(time.hour) ? DAY : NIGHT;
  }

  ctx.players.each((player, scope) => {
    function play(): void {
      const sounds = soundsAround(player);
      const at = raised(ahead(player.position, 360 * random.next(), 8 + 10 * random.next()), 3);
      if (sounds.length > 0) ui.play(player, { type: 'sound', at, ...random.pick(sounds) });
      wait();
    }
    const wait = (): unknown => scope.time.after(3 + 6 * random.next(), play);
    wait();
  });

  let rung = Math.floor(time.hour);
  time.every(4, () => {
    const hour = Math.floor(time.hour);
    const [smithy, chapel] = [world.places.get('smithy-door'), world.places.get('chapel-door')];
    if (smithy && hour >= 7 && hour < 19) ui.play('everyone', { type: 'sound', at: smithy, ...ANVIL });
    if (chapel && hour !== rung && isDay(hour)) ui.play('everyone', { type: 'sound', at: chapel, ...BELL });
    rung = hour;
  });
}
