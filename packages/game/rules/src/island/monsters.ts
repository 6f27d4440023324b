import type { PluginContext } from 'portalspace';
import type { CustomBehaviour } from '../behaviours/api.ts';
import type { Combat } from '../combat/api.ts';
import { ahead, raised } from '../common/spots.ts';
import type { Creature } from '../creatures/api.ts';

const FROST = '#8fe3ff';
const STAMP = { everySeconds: 9, warningSeconds: 1.4, meters: 4.5, damage: 28 };
const RING_POINTS = 16;

/** He stands still inside a ring of frost, and whoever is still inside when it bursts is hurt badly. */
function stamp(ctx: PluginContext, combat: Combat | undefined): CustomBehaviour {
  const { time, ui } = ctx;
  return (mind) => {
    const { entity } = mind;
    let dueAt = time.seconds + STAMP.everySeconds;
    let burstsAt: number | undefined;

    function warn(): void {
      const seconds = STAMP.warningSeconds;
      burstsAt = time.seconds + seconds;
      entity.animate('wave');
      ui.play('everyone', { type: 'floater', at: entity, text: 'KNEEL!', color: FROST });
      ui.play('everyone', {
        type: 'sound',
        at: entity,
        notes: 'A1 C2 D#2 F#2 A2 C3 D#3',
        noteSeconds: 0.2,
        wave: 'sawtooth',
        volume: 0.25,
      });
      for (let i = 0; i < RING_POINTS; i++) {
        const at = raised(ahead(entity.position, (360 * i) / RING_POINTS, STAMP.meters), 0.15);
        ui.play('everyone', {
          type: 'particles',
          at,
          color: FROST,
          count: 10,
          speed: 0.25,
          rise: 0.3,
          spread: 0.4,
          size: 0.3,
          seconds: seconds + 0.4,
        });
      }
    }

    function burst(): void {
      burstsAt = undefined;
      dueAt = time.seconds + STAMP.everySeconds;
      entity.animate('attack');
      ui.play('everyone', {
        type: 'particles',
        at: raised(entity.position, 0.4),
        color: FROST,
        count: 220,
        speed: 9,
        size: 0.25,
        seconds: 0.55,
      });
      ui.play('everyone', {
        type: 'sound',
        at: entity,
        notes: 'C3 G2 C2:4',
        noteSeconds: 0.08,
        wave: 'noise',
        volume: 0.7,
      });
      for (const player of ctx.entities.find({ kind: 'player', near: entity.position, within: STAMP.meters }))
        if (ctx.world.canSee(entity, player)) combat?.damage(player, STAMP.damage, entity);
    }

    return () => {
      if (burstsAt !== undefined) {
        if (time.seconds >= burstsAt) burst();
        return true;
      }
      if (!mind.target) dueAt = time.seconds + STAMP.everySeconds / 2;
      if (time.seconds >= dueAt) warn();
      return burstsAt !== undefined;
    };
  };
}

export function monsters(ctx: PluginContext, combat: Combat | undefined): Record<string, Creature> {
  return {
    // These live within sight of the town, so they start no fight.
    slime: {
      name: 'Slime',
      model: 'bundled:slime',
      health: 26,
      weapon: { damage: 5, range: 1.7, cooldownSeconds: 1.3 },
      splash: '#5fe0cf',
      sounds: {
        hurt: { notes: 'G4 C4', noteSeconds: 0.05, wave: 'sine', volume: 0.5 },
        death: { notes: 'C5 G4 E4 C4 G3', noteSeconds: 0.05, wave: 'sine', volume: 0.5 },
      },
      behaviours: [
        { do: 'returnHome', beyond: 16, speed: 0.4 },
        { do: 'attack' },
        { do: 'chase', sight: 0, speed: 0.35 },
        { do: 'wander', radius: 4, speed: 0.35 },
      ],
      loot: [{ item: 'coin', count: [1, 3] }],
    },
    spider: {
      name: 'Barrow spider',
      model: 'bundled:spider',
      health: 36,
      weapon: { damage: 6, range: 1.9, cooldownSeconds: 1.1 },
      splash: '#b48cff',
      sounds: { attack: { notes: 'B7 - B7', noteSeconds: 0.03, wave: 'noise', volume: 0.3 } },
      behaviours: [
        { do: 'returnHome', beyond: 20 },
        { do: 'flee', below: 0.15, speed: 0.35 },
        { do: 'attack' },
        { do: 'chase', sight: 10, speed: 0.7 },
        { do: 'wander', radius: 3 },
      ],
      loot: [
        { item: 'coin', count: [1, 4] },
        { item: 'potion', chance: 0.1 },
      ],
    },
    skeleton: {
      name: 'Skeleton',
      model: 'bundled:skeleton',
      health: 55,
      armour: 1,
      weapon: { damage: 11, range: 2.2, cooldownSeconds: 1.5 },
      splash: '#f2ead2',
      sounds: {
        hurt: { notes: 'E6 - C6', noteSeconds: 0.025, wave: 'square', volume: 0.15 },
        death: { notes: 'E6 - C6 - D6 - A5 - - B5 - - F5', noteSeconds: 0.03, wave: 'square', volume: 0.15 },
      },
      behaviours: [
        { do: 'returnHome', beyond: 24 },
        { do: 'attack' },
        { do: 'chase', sight: 12, speed: 0.5 },
        { do: 'wander', radius: 4, speed: 0.4 },
      ],
      loot: [
        { item: 'coin', count: [3, 6] },
        { item: 'potion', chance: 0.25 },
      ],
    },
    'barrow-king': {
      name: 'The Barrow King',
      model: 'bundled:barrow-king',
      traits: {
        plate: { color: FROST },
        particles: { color: FROST, count: 8, speed: 0.3, rise: 0.6, spread: 0.8, size: 0.08 },
      },
      health: 380,
      armour: 2,
      weapon: { damage: 14, range: 3, cooldownSeconds: 1.7 },
      splash: FROST,
      sounds: { death: { notes: 'A2:2 G2:2 F2:2 E2:2 A1:6', noteSeconds: 0.18, wave: 'sawtooth', volume: 0.3 } },
      behaviours: [
        { do: 'returnHome', beyond: 24 },
        stamp(ctx, combat),
        { do: 'attack' },
        { do: 'chase', sight: 11, speed: 0.45 },
      ],
      loot: [{ item: 'coin', count: 25, forEach: true }],
    },
  };
}
