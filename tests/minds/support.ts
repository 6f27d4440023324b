import { Behaviours, Inspecting } from 'portalspace/plugins';
import { startGame } from '../game/support.ts';

export const ground = (x: number, y: number) => ({ x, y, z: 0 });

/** Level ground, with a player near enough to keep everyone awake. */
export async function startMinds() {
  const game = await startGame();
  const [client, player] = await game.join('Ada', { at: ground(0, -20) });
  const { ctx, world } = game;
  const behaviours = ctx.services.get(Behaviours);
  const spawn = (at = ground(0, 0)) => ctx.entities.spawn({ model: 'bundled:villager', at });
  function start(list, at = ground(0, 0), owner = ctx) {
    const entity = spawn(at);
    behaviours.start(owner, entity, list);
    return entity;
  }
  function inspect(entity) {
    const sections = {};
    ctx.events.emit(Inspecting, { entity, show: (title, values) => (sections[title] = values) });
    return sections;
  }
  /** Takes them out of the log, where an error would fail the test. */
  const complaints = () =>
    world.logs
      .splice(0)
      .filter(({ level }) => level === 'warn' || level === 'error')
      .map(({ message }) => message);
  return { ...game, client, player, behaviours, spawn, start, inspect, complaints };
}

/** A world of facts, whose actions do just what they say and note their names. */
export function createDomain(facts = {}) {
  const done: string[] = [];
  const action = (name: string, needs, gives, cost?: number) => ({
    name,
    needs,
    gives,
    cost,
    run() {
      done.push(name);
      Object.assign(facts, gives);
    },
  });
  const plan = (goals, actions, more = {}) => ({ do: 'plan', sense: () => ({ ...facts }), goals, actions, ...more });
  return { facts, done, action, plan };
}
