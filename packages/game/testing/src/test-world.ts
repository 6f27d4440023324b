import { TICKS_PER_SECOND } from '@portalspace/protocol';
import { roleCan } from '@portalspace/runtime';
import type { Outcome, Player } from '@portalspace/sdk';
import { hashSimulation } from '@portalspace/sim';
import { bundledModelName, isIndoors, parsePlace, type Place } from '@portalspace/space';
import { openPicture, type Paint } from './pictures.ts';
import { offerOf, planTest } from './plan.ts';
import { Screen } from './screen.ts';
import { TestGame } from './test-game.ts';
import { createTestPlayer } from './test-player.ts';
import type { JoinOptions, LogLine, TestWorld, TestWorldOptions } from './types.ts';

const UNTIL_SECONDS = 120;
/** No plugin's name looks like this. */
const PATH = /[/\\]|\.(?:lua|fnl)$/i;

function placeOf(at: JoinOptions['at'], places: ReadonlyMap<string, Place>): Place | undefined {
  if (typeof at !== 'string')
    return at && { ...at, cell: at.cell !== undefined && isIndoors(at.cell) ? at.cell : undefined };
  const place = parsePlace(at, places);
  if (place) return place;
  throw new Error(`"${at}" is not a place. The named ones are: ${[...places.keys()].join(', ') || 'none'}.`);
}

/** Rejects if a plugin's setup fails. */
export async function createTestWorld(options: TestWorldOptions = {}, paint?: Paint): Promise<TestWorld> {
  const logs: LogLine[] = [];
  const logAt =
    (level: LogLine['level']) =>
    ({ plugin }: { plugin?: string }, message: string) =>
      void logs.push({ level, message, ...(plugin !== undefined && { plugin }) });
  const log = { debug: logAt('debug'), info: logAt('info'), warn: logAt('warn'), error: logAt('error') };
  const test = new TestGame(await planTest(options), options, log, paint);
  const connected = new Map<string, { screen: Screen; sendInput(): void }>();

  async function tick(count = 1): Promise<void> {
    await test.catchUp();
    for (let i = 0; i < count; i++) {
      for (const { sendInput } of connected.values()) sendInput();
      await test.tick();
    }
  }

  async function until(condition: () => unknown, { seconds = UNTIL_SECONDS } = {}): Promise<void> {
    for (let ticks = 0; !condition(); ticks++) {
      if (ticks >= seconds * TICKS_PER_SECOND)
        throw new Error(`${String(condition)} is still false after ${seconds} s.`);
      await tick();
    }
  }

  function disconnectAll(): void {
    for (const { screen } of connected.values()) screen.isClosed = true;
    connected.clear();
  }

  async function close(): Promise<void> {
    disconnectAll();
    await test.close();
  }

  await test.boot().catch(async (error: unknown) => {
    await close();
    throw error;
  });
  const [stage] = test.stages.values();

  return {
    logs,
    get entities() {
      return test.contextOf().entities;
    },
    get worlds() {
      return test.contextOf().worlds;
    },
    entitiesOf: (worldId) => test.contextOf(worldId).entities,
    places: stage.places,
    async join(name, { at, role = 'player' } = {}) {
      const screen = new Screen();
      const can = (permission: string): boolean => roleCan(role, permission);
      const identity = { key: name, name, model: bundledModelName('villager'), role, can };
      const onTravel = (): void => made.arrived();
      const joined = await test.game.join(identity, screen.link, { at: placeOf(at, stage.places), onTravel });
      if (!joined.ok) {
        const why =
          joined.code === 'refused' ? joined.message : `${joined.code} at ${JSON.stringify(at ?? stage.spawn)}`;
        throw new Error(`${name} cannot join: ${why}`);
      }
      joined.value.world.runtime.sync();
      const made = createTestPlayer(joined.value, name, screen, tick);
      connected.set(name, { screen, sendInput: made.sendInput });
      await test.catchUp();
      return made.player;
    },
    async travel({ id, name, world }, worldId, at) {
      const player = test.contextOf(world).entities.get(id) as Player | undefined;
      if (!player) throw new Error(`${name} has left. Join again.`);
      let outcome: Outcome | undefined;
      void player.travel(worldId, at).then((ended) => (outcome = ended));
      await until(() => outcome);
      return outcome!;
    },
    tick,
    until,
    async fetch(path, init) {
      const request = new Request(new URL(path, 'http://localhost'), init);
      const [, name = '', rest = ''] = /^\/plugins\/([^/]+)(.*)$/.exec(decodeURI(new URL(request.url).pathname)) ?? [];
      const [route] = test.game
        .all()
        .flatMap(({ runtime }) => runtime.plugins.findRoute(request.method, name, rest) ?? []);
      const answered = route?.answer(request);
      await tick();
      return answered ?? new Response('There is nothing at this address.', { status: 404 });
    },
    render: async ({ world, ...asked }) => openPicture(await test.contextOf(world).world.render(asked)),
    async reload(plugin) {
      if (typeof plugin !== 'string') return test.replace(String(plugin?.name), { plugin });
      return PATH.test(plugin) ? test.replace(...(await offerOf(plugin))) : test.replace(plugin, test.offerOf(plugin));
    },
    unload: ({ name }) => test.replace(name, undefined),
    async restart() {
      disconnectAll();
      await test.game.close();
      await test.boot();
    },
    hash: () =>
      test.game
        .all()
        .map(({ runtime }) => hashSimulation(runtime.sim))
        .join(' '),
    close,
  };
}
