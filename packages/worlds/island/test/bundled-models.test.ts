import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { MotionCommand, motionKey, NON_COMBAT_STYLE } from '@portalspace/dat';
import { applyTransform, subtract } from '@portalspace/space';
import { createRecords, loadModel, restingPoint } from '@portalspace/dats';
import { expect, test } from 'vitest';
import { createBundledModels } from '../src/index.ts';

const { source, revision, models, avatars } = createBundledModels();
const records = createRecords(source, { onProblem: (problem) => expect.fail(problem) });
const names = [...models.keys()];
const FIGURES = names.slice(0, names.indexOf('door'));
const [LEFT_FOOT, LEFT_HAND, RIGHT_HAND, HEAD] = [3, 12, 15, 16];

async function motionOf(name: string, command: keyof typeof MotionCommand, from = MotionCommand.ready) {
  const setup = await records.get('Setup', models.get(name));
  const { cycles, links } = await records.get('MotionTable', setup.defaultMotionTable);
  const { clips, velocity } =
    cycles.get(motionKey(NON_COMBAT_STYLE, MotionCommand[command])) ??
    links.get(motionKey(NON_COMBAT_STYLE, from)).get(MotionCommand[command]);
  return { ...clips[0], velocity, ...(await records.get('Animation', clips[0].animationId)) };
}

/** The least and the greatest x, y and z, at rest or in a pose. */
async function boundsOf(name: string, pose?) {
  const { parts } = await loadModel(records, models.get(name));
  const points = parts.flatMap((part, i) =>
    [...part.gfxObj.vertices.values()].map(({ position }) =>
      pose ? applyTransform(pose.frames[i], position) : restingPoint(part, position),
    ),
  );
  return [Math.min, Math.max].map((pick) => [0, 1, 2].map((axis) => pick(...points.map((point) => point[axis]))));
}

async function digestOf(from, shelves: number[]) {
  const hash = createHash('sha256');
  for (const shelf of shelves) {
    for (let type = 1; type < 0x20; type++) {
      let id = type * 0x1000000 + shelf * 0x10000 + 0x100;
      for (let bytes; (bytes = await from.read('portal', id)); id++) hash.update(String(id)).update(bytes);
    }
  }
  return hash.digest('hex').slice(0, 16);
}

test('REVISION in bundled-models.ts is the digest of the records, which browsers cache for good', async () => {
  expect(revision).toBe(await digestOf(source, [...Array(names.length + 1).keys()]));
});

test('a model is the same whichever were read before it, and other ids are missing', async () => {
  const fresh = createBundledModels().source;
  expect(await digestOf(fresh, [30, 9])).toBe(await digestOf(source, [30, 9]));
  const reads = [fresh.read('portal', 0x02ff0100), fresh.read('cell', models.get('door'))];
  expect(await Promise.all(reads)).toEqual([undefined, undefined]);
});

test('the manual lists every model', () => {
  const manual = readFileSync(new URL('../../../../docs/models.md', import.meta.url), 'utf8');
  expect(names.filter((name) => !manual.includes(`\`${name}\``))).toEqual([]);
});

test('the villager comes first, among eight avatars that are about as tall as a body', async () => {
  expect([avatars[0], avatars.length]).toEqual(['villager', 8]);
  for (const name of avatars) expect(Math.abs((await boundsOf(name))[1][2] - 1.85)).toBeLessThan(0.12);
});

test.each(FIGURES)('%s stands on the ground, has every motion, and lies low when dead', async (name) => {
  const [[, , sole], [, , top]] = await boundsOf(name);
  expect(Math.abs(sole)).toBeLessThan(0.07);
  const { parts } = await records.get('Setup', models.get(name));
  for (const command of ['ready', 'walkForward', 'runForward', 'falling', 'attack', 'twitch', 'wave'] as const) {
    const { numParts, poses } = await motionOf(name, command);
    expect(numParts).toBe(parts.length);
    expect(poses[0].frames).not.toEqual(poses[2].frames);
    expect(poses.flatMap(({ frames }) => frames.flatMap(({ origin }) => origin)).every(Number.isFinite)).toBe(true);
  }
  const [, [, , fallenTop]] = await boundsOf(name, (await motionOf(name, 'dead')).poses.at(-1));
  expect(fallenTop).toBeLessThan(name === 'spider' ? 1 : 0.6 * top);
});

test.each([
  { name: 'villager', command: 'walkForward', speed: 3.12 },
  { name: 'villager', command: 'runForward', speed: 7 },
  { name: 'baker', command: 'walkForward', speed: 1.5 },
] as const)(
  "a $name's planted foot moves back at $speed m/s, so it does not slide",
  async ({ name, command, speed }) => {
    const { poses, fps, velocity } = await motionOf(name, command);
    const [from, to] = [1, 4].map((frame) => poses[frame].frames[LEFT_FOOT].origin);
    expect(velocity[1]).toBeCloseTo(speed);
    expect(((from[1] - to[1]) * fps) / 3).toBeCloseTo(speed, 1);
    expect(to[2]).toBeCloseTo(from[2], 2);
  },
);

test.each(['villager', 'guard', 'skeleton'])("a %s's hands and head have the documented numbers", async (name) => {
  const { parts } = await loadModel(records, models.get(name));
  const [left, right, head] = [LEFT_HAND, RIGHT_HAND, HEAD].map((part) => parts[part].frame.origin);
  expect(left[0]).toBeLessThan(-0.25);
  expect(right[0]).toBeGreaterThan(0.25);
  expect(head[2]).toBeGreaterThan(1.25);
});

test.each([
  ['door', 1.75, 2.5],
  ['gate', 2.5, 3],
])('a %s fills its doorway, swings back, and shuts the same way', async (name, width, height) => {
  const [low, high] = await boundsOf(name);
  expect(subtract(high, low)).toEqual([expect.closeTo(width, 1), expect.closeTo(0.12, 1), expect.closeTo(height, 1)]);
  const [opening, shutting] = [await motionOf(name, 'on'), await motionOf(name, 'off', MotionCommand.on)];
  expect((await boundsOf(name, opening.poses.at(-1)))[0][1]).toBeCloseTo(-width / 2, 1);
  expect([shutting.animationId, shutting.fps]).toEqual([opening.animationId, -opening.fps]);
});
