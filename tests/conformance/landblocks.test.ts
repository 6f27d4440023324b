import { formatId } from '@portalspace/common';
import { loadLandblock, loadModel } from '@portalspace/dats';
import { openWorld } from '@portalspace/dats/node';
import {
  applyTransform,
  combineRotations,
  OUTDOORS,
  type Placement,
  type Quat,
  roomContains,
} from '@portalspace/space';
import { afterAll, expect, test } from 'vitest';
import { runCliForJson } from '../support/cli.ts';
import { expected, FIXTURE } from '../support/fixture.ts';
import { largestDifference } from '../support/pixels.ts';

const entities = expected('entities');
const cellAnswers = expected('cells');
const problems: string[] = [];
const { dats, records, region } = await openWorld(FIXTURE, (problem) => problems.push(problem));
afterAll(dats.close);
const ids = Object.keys(entities);
const landblocks = await Promise.all(ids.map((id) => loadLandblock(records, region, Number(id) >>> 16)));
const cells = landblocks.flatMap((landblock) => landblock.cells);

const TOLERANCE = 0.002;
const numbersOf = ({ w, x, y, z }: Quat, sign = 1) => [w, x, y, z].map((value) => sign * value);

function expectPlaced(actual, answers) {
  expect(actual.map(({ id }) => id)).toEqual(answers.map(({ id }) => id));
  answers.forEach(({ id, position, rotation, scale }, index) => {
    const found = actual[index];
    const turns = [1, -1].map((sign) => largestDifference(numbersOf(found.rotation, sign), numbersOf(rotation)));
    expect(largestDifference(found.position, position), `${id} position`).toBeLessThan(TOLERANCE);
    expect(Math.min(...turns), `${id} rotation`).toBeLessThan(1e-4);
    if (scale) expect(largestDifference([found.scale].flat(), [scale].flat()), `${id} scale`).toBeLessThan(1e-4);
  });
}

test.each(ids)('world landblock %s lists its objects, buildings, rooms and scenery', async (id) => {
  const listed = await runCliForJson(['world', 'landblock', id, '--dats', FIXTURE]);
  expect(Object.keys(listed)).toEqual(['objects', 'buildings', 'envCells', 'scenery']);
  for (const kind of Object.keys(listed)) expectPlaced(listed[kind], entities[id][kind]);
});

async function expectPosed(placements: Placement[], answers) {
  expectPlaced(
    placements.map(({ modelId, origin, rotation }) => ({ id: formatId(modelId), position: origin, rotation })),
    answers,
  );
  for (const [index, placement] of placements.entries()) {
    if (!answers[index].parts) continue;
    const parts = (await loadModel(records, placement.modelId))!.parts.map(({ gfxObj, frame, scale }) => ({
      id: formatId(gfxObj!.id),
      position: applyTransform(placement, frame.origin),
      rotation: combineRotations(placement.rotation, frame.rotation),
      scale,
    }));
    expectPlaced(parts, answers[index].parts);
  }
}

test('objects outdoors and in rooms stand in their resting poses, and nothing is reported', async () => {
  for (const [index, landblock] of landblocks.entries()) {
    const { objects, envCells } = entities[ids[index]];
    await expectPosed(landblock.objects, objects);
    for (const [at, cell] of landblock.cells.entries()) {
      const { statics, seenOutside, surfaces, environment, cellStruct } = envCells[at];
      await expectPosed(cell.objects, statics);
      expect(cell).toMatchObject({
        seenOutside,
        surfaces: surfaces.map(Number),
        environmentId: Number(environment),
        structure: cellStruct,
      });
    }
  }
  expect(problems).toEqual([]);
});

test('each room has its openings, facing outwards, and its visible cells', () => {
  expect(cells.map(({ id }) => formatId(id)).toSorted()).toEqual(Object.keys(cellAnswers.cells).toSorted());
  for (const { id, openings, visibleCells } of cells) {
    const answer = cellAnswers.cells[formatId(id)];
    expect(visibleCells.map(formatId)).toEqual(answer.visibleCells);
    expect(openings.map(({ to }) => (to === OUTDOORS ? null : formatId(to)))).toEqual(
      answer.portals.map(({ otherCell }) => otherCell),
    );
    openings.forEach(({ corners, plane }, index) => {
      const { vertices, outward } = answer.portals[index];
      expect(largestDifference(corners.flat(), vertices.flat()), answer.name).toBeLessThan(TOLERANCE);
      expect(largestDifference(plane.normal, outward), answer.name).toBeLessThan(TOLERANCE);
    });
  }
});

test('each building leads to the rooms behind its doors and windows', () => {
  const found = landblocks.flatMap(({ buildings }) => buildings.map(({ entrances }) => entrances.map(formatId)));
  const answers = cellAnswers.buildings.map(({ portals }) => [...new Set(portals.map(({ otherCell }) => otherCell))]);
  expect(new Set(found)).toEqual(new Set(answers));
});

test('each point lies in the room that ACE finds, or in none', () => {
  const found = cellAnswers.points.map(({ landblock, x, y, z }) => {
    const holder = landblocks[ids.indexOf(landblock)].cells.find((cell) => roomContains(cell, x, y, z));
    return holder ? formatId(holder.id) : null;
  });
  expect(found).toEqual(cellAnswers.points.map(({ cell }) => cell));
});
