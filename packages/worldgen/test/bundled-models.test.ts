import { MotionCommand, motionKey, NON_COMBAT_STYLE } from '@portalspace/dat';
import { createRecords, loadModel, memorySource, restingPoint } from '@portalspace/world';
import { expect, test } from 'vitest';
import { generateBundledModels } from '../src/index.ts';

const { records: portal, models, avatars } = generateBundledModels();
const records = createRecords(memorySource({ portal }), { onProblem: (problem) => expect.fail(problem) });
const LEFT_FOOT = 8;

async function cycleOf(command: number) {
  const setup = (await records.get('Setup', models.get('villager')!))!;
  const table = (await records.get('MotionTable', setup.defaultMotionTable))!;
  const [{ animationId, fps }] = table.cycles.get(motionKey(NON_COMBAT_STYLE, command))!.clips;
  return { fps, partCount: setup.parts.length, ...(await records.get('Animation', animationId))! };
}

test('the villager comes first, among eight who are dressed differently', async () => {
  expect(avatars[0]).toBe('villager');
  const torsos = avatars.map(async (name) => (await loadModel(records, models.get(name)!))!.parts[0].gfxObj!);
  const looks = (await Promise.all(torsos)).map(({ vertices, surfaces }) =>
    JSON.stringify([surfaces, ...vertices.values()]),
  );
  expect(new Set(looks).size).toBe(8);
});

test.each(avatars)('%s stands on the ground, and is about as tall as a body', async (name) => {
  const { parts } = (await loadModel(records, models.get(name)!))!;
  const heights = parts.flatMap((part) =>
    [...part.gfxObj!.vertices.values()].map(({ position }) => restingPoint(part, position)[2]),
  );
  expect(Math.min(...heights)).toBeCloseTo(0, 1);
  expect(Math.abs(Math.max(...heights) - 1.85)).toBeLessThan(0.12);
});

test.each(['ready', 'walkForward', 'runForward', 'falling'] as const)('%s moves every part', async (command) => {
  const { numParts, partCount, poses } = await cycleOf(MotionCommand[command]);
  expect(numParts).toBe(partCount);
  expect(poses[0].frames).not.toEqual(poses[3].frames);
});

test.each([
  { command: MotionCommand.walkForward, speed: 3.12 },
  { command: MotionCommand.runForward, speed: 7 },
])('a planted foot moves back at $speed m/s, so it does not slide', async ({ command, speed }) => {
  const { poses, fps } = await cycleOf(command);
  const [from, to] = [1, 4].map((frame) => poses[frame].frames[LEFT_FOOT].origin);
  expect(((from[1] - to[1]) * fps) / 3).toBeCloseTo(speed, 2);
  expect(to[2]).toBeCloseTo(from[2], 3);
});
