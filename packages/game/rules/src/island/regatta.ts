// A timed lap of the islet, through gates of buoys.
import { distance, type Place, type Player, type PluginContext, type Point, type Sound } from 'portalspace';
import { createAnnouncer, GOLD } from '../common/notices.ts';
import { ahead } from '../common/spots.ts';
import type { Inventory } from '../inventory/api.ts';

const GATES = 8;
const GATE_METERS = 6;
/** Every other gate is this far from the shallows, and the rest are nearer to the islet, but no nearer than this. */
const [SHALLOWS_METERS, ISLET_METERS] = [18, 36];
/** The time to beat is that of the legs at the boat's top speed, in metres a second, and so many seconds for the turns. */
const [TOP_SPEED, TURNS_SECONDS] = [14, 12];
const PRIZE_COINS = 30;
/** Whoever takes longer over one leg has given up. */
const LEG_SECONDS_MAX = 20;
const CLOCK_SECONDS = 0.1;
const BLUE = '#7fdcff';
const PING: Sound = { notes: 'E5 A5:2', noteSeconds: 0.06, volume: 0.3 };
const HORN: Sound = { notes: 'C4:2 G4:2 C5:5', noteSeconds: 0.08, wave: 'square', volume: 0.15 };

interface Lap {
  startedAt: number;
  lastGateAt: number;
  passed: number;
}

/** Clockwise. The straight way from the jetty to the islet, which faces it, passes between the last and the first. */
function layOutGates(islet: Place & Point, radius: number): (Place & Point)[] {
  const outer = radius - SHALLOWS_METERS;
  if (outer < ISLET_METERS) return [];
  return Array.from({ length: GATES }, (_, i) => {
    const bearing = (islet.heading ?? 0) + (360 * (i + 0.5)) / GATES;
    return { ...ahead(islet, bearing, i % 2 ? Math.max(ISLET_METERS, 0.6 * outer) : outer), heading: bearing + 90 };
  });
}

/** `radius` is that of the open water around the islet. With too little there is no course. */
export function holdRegatta(ctx: PluginContext, islet: Place & Point, radius: number, inventory?: Inventory): void {
  const { ui, time, storage } = ctx;
  const gates = layOutGates(islet, radius);
  if (gates.length === 0) return;
  const meters = gates.reduce((sum, gate, i) => sum + distance(gate, gates[(i + 1) % GATES]), 0);
  const par = Math.ceil(meters / TOP_SPEED) + TURNS_SECONDS;
  const announce = createAnnouncer(ctx);
  const laps = new Map<Player, Lap>();

  function stop(player: Player): void {
    if (laps.delete(player) && player.exists) for (const key of ['lap', 'gate']) ui.hide(player, key);
  }

  function finish(player: Player, seconds: number): void {
    const own = storage.forPlayer(player);
    const best = own.get<number>('best-lap') ?? Infinity;
    const record = storage.get<{ name: string; seconds: number }>('record-lap');
    const lines = [`${seconds.toFixed(1)} s.`];
    if (seconds < best) own.set('best-lap', seconds);
    if (!record || seconds < record.seconds) {
      storage.set('record-lap', { name: player.name, seconds });
      lines.push('A record for the lake!');
    } else lines.push(`The record is ${record.name}'s ${record.seconds.toFixed(1)} s.`);
    if (seconds <= par && best > par && inventory?.add(player, 'coin', PRIZE_COINS))
      lines.push(`You win ${PRIZE_COINS} coins.`);
    announce(player, lines.join(' '), GOLD);
    ui.play('everyone', { type: 'particles', at: player, color: GOLD, count: 80, speed: 5, rise: 6, gravity: 6 });
  }

  function pass(player: Player, gate: number): void {
    const lap = laps.get(player);
    if (player.vehicle?.archetype !== 'boat' || (gate !== 0 && gate !== lap?.passed)) return;
    if (gate === 0 && lap?.passed === GATES) {
      finish(player, time.seconds - lap.startedAt);
      stop(player);
    } else {
      const startedAt = gate === 0 ? time.seconds : lap!.startedAt;
      laps.set(player, { startedAt, lastGateAt: time.seconds, passed: gate + 1 });
      const at = gates[(gate + 1) % GATES];
      const label = gate + 1 === GATES ? 'Finish' : 'Next gate';
      ui.show(player, 'gate', { type: 'marker', at: { ...at, z: at.z + 2 }, label, color: BLUE });
    }
    ui.play(player, { type: 'sound', ...(gate === 0 ? HORN : PING) });
  }

  gates.forEach((position, i) => {
    const start = { name: 'Regatta: start here', plate: { color: GOLD }, glow: { color: GOLD, radius: 2 } };
    const traits = { model: 'bundled:buoys', ...(i === 0 && start) };
    ctx.placements.add({ key: `gate-${i}`, archetype: 'prop', position, traits });
    const at = { ...position, z: position.z - 2 };
    ctx.triggers.add({ at, radius: GATE_METERS, height: 6, onEnter: (player) => pass(player, i) });
  });

  time.every(CLOCK_SECONDS, () => {
    for (const [player, { startedAt, lastGateAt, passed }] of laps) {
      if (!player.exists || !player.vehicle || time.seconds - lastGateAt > LEG_SECONDS_MAX) {
        stop(player);
        continue;
      }
      const rows = [
        { text: 'Time', value: `${(time.seconds - startedAt).toFixed(1)} s` },
        { text: 'To beat', value: `${par} s` },
        { text: 'Gates', value: `${passed - 1}/${GATES}` },
      ];
      ui.show(player, 'lap', { type: 'list', title: 'Regatta', rows, corner: 'top' });
    }
  });
}
