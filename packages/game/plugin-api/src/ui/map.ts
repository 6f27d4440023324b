import { isSealed } from '@portalspace/mover';
import { check, type Runner, type EventBus } from '@portalspace/plugin-host';
import type { MapNow, MapSpot } from '@portalspace/protocol';
import type { MapView } from '@portalspace/sdk';
import { chunkAt, chunkOf, formatPlace, isIndoors, type Place } from '@portalspace/space';
import { z } from 'zod';
import type { Engine } from '../engine.ts';
import { PlayerHandle } from '../entities/player.ts';
import { readPlace } from '../world/places.ts';
import { color, label } from '../schemas.ts';
import type { Views } from './views.ts';

interface Needs {
  engine: Engine;
  runner: Runner;
  events: EventBus;
  views: Views;
}

/** The nearest are shown. Each costs an open map some 100 bytes before compression, every two seconds. */
export const MAP_PLAYERS_MAX = 200;
const PINS_MAX = 256;

const command = z
  .string()
  .regex(/^\/.{1,200}$/u, 'expected a command such as /tp')
  .optional();
const viewSchema = z.object({
  players: z.array(z.custom<PlayerHandle>((player) => player instanceof PlayerHandle, 'expected a player')),
  pins: z.array(z.strictObject({ at: z.unknown(), label, color: color.optional(), command, removeCommand: command })),
  travelCommand: command,
});

/** A room that is not loaded could be a dungeon's, unless it lies over the square of its own chunk. */
function layerOf({ sim: { space } }: Engine, { x, y, cell = 0 }: Place): MapSpot['layer'] {
  if (!isIndoors(cell)) return 'outdoors';
  const own = chunkOf({ x, y, cell });
  return (space.has(own) ? isSealed(space, { x, y, cell }) : chunkAt(x, y) !== own) ? 'dungeon' : 'indoors';
}

function spotOf(engine: Engine, name: string, at: Place): MapNow['players'][number] {
  return { name, x: Math.round(at.x), y: Math.round(at.y), layer: layerOf(engine, at), place: formatPlace(at) };
}

function nearest<Item extends { at: Place }>(items: Item[], from: Place, count: number): Item[] {
  return items
    .map((item) => ({ item, meters: Math.hypot(item.at.x - from.x, item.at.y - from.y) }))
    .toSorted((a, b) => a.meters - b.meters)
    .slice(0, count)
    .map(({ item }) => item);
}

function describe({ engine, runner }: Needs, { viewer, ...view }: MapView): MapNow {
  const { players, pins, travelCommand } = check(viewSchema, view, 'mapViewed');
  const from = viewer?.position ?? engine.world.spawn;
  const present = players.map(({ name, position }) => ({ name, at: position }));
  let placed = pins.map((pin) => ({ ...pin, at: readPlace(engine, pin.at) }));
  if (placed.length > PINS_MAX) {
    runner.warn(`the map was given over ${PINS_MAX} pins, and shows only that many of the nearest`);
    placed = nearest(placed, from, PINS_MAX);
  }
  return {
    players: nearest(present, from, MAP_PLAYERS_MAX).map(({ name, at }) => spotOf(engine, name, at)),
    pins: placed.map(({ at, label: name, ...rest }) => ({ ...spotOf(engine, name, at), ...rest })),
    loaded: viewer?.can('build') ? [...engine.sim.space.chunks.keys()] : [],
    travelCommand,
  };
}

/** Resolves within a tick. After a handler that fails, the map shows no players, since it may have meant to hide them. */
export function viewMap(
  needs: Needs,
  everyone: ReadonlyMap<number, PlayerHandle>,
  viewerId: number | undefined,
): Promise<MapNow> {
  const { runner, events, views } = needs;
  return new Promise((resolve) => {
    runner.later(() => {
      const viewer = everyone.get(viewerId ?? 0);
      if (!views.of(viewer).map) return resolve({ players: [], pins: [], loaded: [], travelCommand: undefined });
      const players = [...everyone.values()].filter((other) => other !== viewer && other.isVisibleTo(viewer));
      const view: MapView = { viewer, players, pins: [], travelCommand: undefined };
      let shown: MapNow | undefined;
      for (const call of events.callsFor('mapViewed', view)) {
        function code(): unknown {
          const result = call.code();
          shown = describe(needs, view);
          return result;
        }
        function onFailure(): void {
          Object.assign(view, { players: [], pins: [], travelCommand: undefined });
          shown = undefined;
        }
        runner.soon({ ...call, code, onFailure });
      }
      runner.soon(() => resolve(shown ?? describe(needs, view)));
    });
  });
}
