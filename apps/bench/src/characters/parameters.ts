import { nodeScripting } from '@portalspace/loader';
import { serverFrames, type ServerMessage } from '@portalspace/protocol';
import { Runtime } from '@portalspace/runtime';
import { type AnimationValues, definePlugin, type SpawnedEntity } from '@portalspace/sdk';

const terrain = { groundAt: () => ({ ok: true as const, z: 0, normal: { x: 0, y: 0, z: 1 }, waterDepth: 0 }) };
const FIGURES = 200;
const SETTLING_TICKS = 30;

export interface ParameterFigures {
  /** What one change adds to a client's frame: the most of a number, a switch, a choice and a trigger. */
  bytes: number;
  /** For each, when every figure in sight changes one in the same tick. */
  bytesEachOfMany: number;
}

/** Weighs the frames of a real runtime with the changes, against those of the tick before. */
export async function measureParameters(): Promise<ParameterFigures> {
  const log = { debug() {}, info() {}, warn() {}, error: console.error };
  const runtime = new Runtime({ seed: 1, log, terrain, spawn: { x: 0, y: 0 }, scripting: nodeScripting() });
  const figures: SpawnedEntity[] = [];
  const parameters = { aim: { min: -90, max: 90 }, alert: false, weapon: ['none', 'bow'], hello: 'trigger' } as const;
  await runtime.plugins.enable(
    definePlugin({
      name: 'crowd',
      apiVersion: 1,
      setup({ animations, entities }) {
        animations.add('crowd', { parameters });
        for (let i = 0; i < FIGURES; i++)
          figures.push(entities.spawn({ model: 'bundled:villager', at: { x: i / 2, y: 5 }, animationTree: 'crowd' }));
      },
    }),
  );
  let frameBytes = 0;
  function send(messages: readonly ServerMessage[]): void {
    frameBytes = serverFrames.encode(messages.filter(({ type }) => type !== 'self')).length;
  }
  const identity = { key: 'Ada', name: 'Ada', model: 'bundled:villager', role: 'player', can: () => true } as const;
  const joined = await runtime.join(identity, { send, close() {} });
  if (!joined.ok) throw new Error(joined.code);
  const connection = joined.value;

  async function run(ticks: number): Promise<number> {
    for (let i = 0; i < ticks; i++) {
      await runtime.streaming.idle();
      connection.receive({ type: 'seen', seenTick: runtime.sim.tick });
      runtime.tick();
    }
    return frameBytes;
  }
  // Frames repeat every third tick, when the far tier is sent.
  async function bytesOf(changed: SpawnedEntity[], values: AnimationValues): Promise<number> {
    const still = await run(SETTLING_TICKS);
    await run(2);
    for (const figure of changed) figure.setParameters(values);
    return ((await run(1)) - still) / changed.length;
  }
  const singles: number[] = [];
  for (const values of [{ aim: -33.3 }, { alert: true }, { weapon: 'bow' }, { hello: true }] as AnimationValues[])
    singles.push(await bytesOf(figures.slice(-1), values));
  const bytesEachOfMany = await bytesOf(figures, { aim: 12.5 });
  await runtime.close();
  return { bytes: Math.max(...singles), bytesEachOfMany };
}
