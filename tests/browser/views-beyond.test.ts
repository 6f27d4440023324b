// What the fixture's own views leave out: thresholds, doorways, glass, blending, damage, light and a lost context.
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { openSession } from '@portalspace/client';
import { parseRecord, REGION_ID, writeRecord } from '@portalspace/dat';
import { createRecords, memorySource } from '@portalspace/dats';
import { decodeTexture } from '@portalspace/dats/node';
import { add, rotationOfHeading, subtract, times } from '@portalspace/space';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { errorsOf, takeScreenshot, useBrowser } from '../support/browser.ts';
import { changedFixture, expected, FIXTURE, fixtureRecords } from '../support/fixture.ts';
import { largestDifference } from '../support/pixels.ts';
import { startServer } from '../support/server.ts';
import { eventually } from './playing.ts';
import { lookFrom, placeOf } from './viewing.ts';

const legend = expected('legend');
const colorOf = (name) => legend.surfaceColours.find((surface) => surface.name === name).rgb;
const terrainColorOf = (id) => legend.terrainColours.find(({ texture }) => texture === id).rgb;
const GRASS = legend.terrainColours[1].rgb;
const mix = (a, b, t) => a.map((channel, i) => channel + t * (b[i] - channel));
const expectColor = (shown, wanted) =>
  expect(largestDifference(shown, wanted), `${shown} for ${wanted}`).toBeLessThanOrEqual(12);

/** From the middle of the cottage's doorsill: metres out into the street, along the wall, and up. */
const byDoor = (out, along, up) =>
  add(
    [32530.24565, 34663.3176, 55.5 + up],
    add(times([0.34202, -0.93969, 0], out), times([0.93969, 0.34202, 0], along)),
  );
const ROOM_A = '0xA9B40100';

const openPage = useBrowser();
let server;
beforeAll(async () => {
  server = await startServer({ dats: FIXTURE, args: ['--spawn', byDoor(0.02, 0, 0).slice(0, 2).join()] });
});
afterAll(() => server.stop());

async function serveChanged(change) {
  const edit = (records, type, id, alter) => {
    const record = parseRecord(type, records.get(id));
    alter(record);
    records.set(id, writeRecord(type, record));
  };
  const changed = await startServer({ dats: await changedFixture((dats) => change(dats, edit)) });
  onTestFinished(() => changed.stop());
  return changed;
}

test('an eye in the plane of a door sees the room on one side and the street on the other', async () => {
  const view = { eye: byDoor(0, -0.3, 1.2), target: byDoor(0, 0.5, 0) };
  const picture = await takeScreenshot((await lookFrom(openPage, server, view)).page);
  expectColor(picture.at(...placeOf(byDoor(0.7, 0.3, 0), view)), GRASS);
  expectColor(picture.at(...placeOf(byDoor(-0.7, 0.3, 0), view)), colorOf('building floor'));
});

test('an avatar in a doorway is whole from the street and from the room', async () => {
  const session = await openSession(server.link, { name: 'Porter', predict: false });
  onTestFinished(() => session.close());
  const backgrounds = [GRASS, colorOf('building floor'), colorOf('door and window reveal')];
  // From above and aside, so that without the avatar there would be floor or grass behind it.
  for (const view of [
    { eye: byDoor(2, 0, 2.2), target: byDoor(0, 0, 0.9) },
    { eye: byDoor(-2, 0, 2.2), target: byDoor(0, 0, 0.9), cell: ROOM_A },
  ]) {
    const { page } = await lookFrom(openPage, server, view);
    const isBare = (color) => backgrounds.some((background) => largestDifference(color, background) <= 12);
    const bareAt = (picture) => [0.8, 0.95, 1.1].filter((up) => isBare(picture.at(...placeOf(byDoor(0, 0, up), view))));
    await eventually(async () => bareAt(await takeScreenshot(page))).toEqual([]);
    await page.close();
  }
});

test("a plugin's glow and particles are drawn, and a shield is in its bearer's left hand", async () => {
  const [bearer, glow, sparks] = [byDoor(4, 0, 0), byDoor(4, 2, 0.6), byDoor(4, -2, 0.6)];
  const [at, glowAt, sparksAt] = [bearer, glow, sparks].map((point) => JSON.stringify(point.join()));
  const plugins = await mkdtemp(join(tmpdir(), 'plugins-'));
  onTestFinished(() => rm(plugins, { recursive: true }));
  const source = `export default { name: 'show', apiVersion: 1, setup({ entities }) {
    const to = entities.spawn({ model: 'bundled:villager-gold', at: ${at}, heading: 250 });
    entities.spawn({ model: 'bundled:shield', at: ${at}, attachment: { to, part: 12 } });
    entities.spawn({ model: 'bundled:arrow', at: ${glowAt}, glow: { color: '#f0f', radius: 1 } });
    const particles = { color: '#f00', count: 200, speed: 0, size: 0.5, seconds: 3 };
    entities.spawn({ model: 'bundled:arrow', at: ${sparksAt}, particles });
  } };`;
  await writeFile(join(plugins, 'show.js'), source);
  const showing = await startServer({ dats: FIXTURE, plugins });
  onTestFinished(() => showing.stop());

  const view = { eye: byDoor(8, 0, 3), target: byDoor(4, 0, 0.7) };
  const { page } = await lookFrom(openPage, showing, view);
  const samples = [byDoor(4.4, 0.1, 0.6), add(glow, [0, 0, 0.2]), add(sparks, [0, 0, 0.1])];
  await eventually(async () => {
    const picture = await takeScreenshot(page);
    const [shield, halo, spark] = samples.map((point) => picture.at(...placeOf(point, view)));
    return [shield[2] > shield[0] + 60, halo[2] > GRASS[2] + 60, spark[0] > GRASS[0] + 60];
  }).toEqual([true, true, true]);
  expect(errorsOf(page)).toEqual([]);
});

test('glass on both sides of a door is blended once each, from either side', async () => {
  const paneAt = (out) => ({
    modelId: 0x0100002e,
    frame: { origin: subtract(byDoor(out, 1, 0), [192 * 0xa9, 192 * 0xb4, 0]), rotation: rotationOfHeading(-20) },
  });
  const changed = await serveChanged(({ cell }, edit) => {
    edit(cell, 'LandBlockInfo', 0xa9b4fffe, ({ objects }) => objects.push(paneAt(1)));
    edit(cell, 'EnvCell', Number(ROOM_A), ({ objects }) => objects.push(paneAt(-1)));
  });
  for (const [side, cell, ground] of [
    [1, undefined, colorOf('building floor')],
    [-1, ROOM_A, GRASS],
  ]) {
    const view = { eye: byDoor(3 * side, 0, 1.6), target: byDoor(0, 0, 0.8), cell };
    const { page } = await lookFrom(openPage, changed, view);
    const picture = await takeScreenshot(page);
    const groundAt = (meters, along) => picture.at(...placeOf(byDoor(-meters * side, along, 0), view));
    expectColor(groundAt(1.8, -0.4), ground);
    expectColor(groundAt(0.7, 0.4), mix(ground, colorOf('glass'), 0.5));
    expectColor(groundAt(1.8, 0.4), mix(ground, colorOf('glass'), 0.75));
    await page.close();
  }
});

test("terrain is blended by the region's masks, turned as ACE turns them", async () => {
  const records = createRecords(memorySource({ portal: await fixtureRecords('portal') }));
  const [id, cells] = Object.entries(expected('blend')).toSorted(
    ([, a], [, b]) => b.filter(({ roads }) => roads.length).length - a.filter(({ roads }) => roads.length).length,
  )[0];
  const corner = [192 * (Number(id) >>> 24), 192 * ((Number(id) >>> 16) & 255)];
  const heights = expected('heights').points.filter(({ x, y }) =>
    [x - corner[0], y - corner[1]].every((at) => at > 0 && at < 192),
  );
  const view = {
    eye: [corner[0] + 96, corner[1] + 95, heights[0].z + 170],
    target: [corner[0] + 96, corner[1] + 96, 0],
  };
  const picture = await takeScreenshot((await lookFrom(openPage, server, view)).page);

  let [blended, matching] = [0, 0];
  for (const { x, y, z } of heights) {
    const [east, north] = [(x - corner[0]) / 24, (y - corner[1]) / 24];
    const { base, overlays, roads } = cells.find((cell) => cell.x === Math.floor(east) && cell.y === Math.floor(north));
    const [u, v] = [east % 1, 1 - (north % 1)];
    let color = terrainColorOf(base);
    for (const { texture, alpha, rotation } of [...overlays, ...roads]) {
      const { width, height, rgba } = await decodeTexture(records, Number(alpha));
      const [s, t] = [
        [u, v],
        [1 - v, u],
        [1 - u, 1 - v],
        [v, 1 - u],
      ][rotation];
      const at = Math.min(height - 1, Math.floor(t * height)) * width + Math.min(width - 1, Math.floor(s * width));
      color = mix(terrainColorOf(texture), color, rgba[4 * at] / 255);
    }
    if (largestDifference(color, terrainColorOf(base)) < 30) continue;
    blended++;
    matching += Number(largestDifference(picture.at(...placeOf([x, y, z], view)), color) <= 20);
  }
  // The rest lie under a tree, or within a pixel of a mask's edge.
  expect(blended).toBeGreaterThan(15);
  expect(matching / blended).toBeGreaterThan(0.8);
});

test('a broken texture is magenta and reported once; a region that lists none has white ground, and needs no sky', async () => {
  const changed = await serveChanged(({ portal }, edit) => {
    portal.delete(parseRecord('Surface', portal.get(0x08000017)).textureId);
    edit(portal, 'Region', REGION_ID, (region) => {
      Object.assign(region, { sky: undefined, partsMask: region.partsMask & ~0x10, terminatedStrings: [] });
      region.texMerge.terrainTextures = [];
    });
  });
  const view = { eye: byDoor(6, 0, 1.6), target: byDoor(0, 0, 1.6) };
  const { page, warnings } = await lookFrom(openPage, changed, view);
  const picture = await takeScreenshot(page);
  expectColor(picture.at(...placeOf(byDoor(0, 2, 1), view)), [255, 0, 255]);
  expectColor(picture.at(...placeOf(byDoor(1.5, 0, 0), view)), [255, 255, 255]);
  expect(warnings).toEqual([expect.stringMatching(/^SurfaceTexture 0x05\w+ is missing or damaged$/)]);
});

const ABOVE_COTTAGE = { eye: byDoor(8, -12, 14), target: byDoor(-2, -3, 0) };
const brightnessAt = (picture, point) => picture.at(...placeOf(point, ABOVE_COTTAGE))[1];
const [IN_THE_SHADE, IN_THE_SUN] = [byDoor(-3, -4.5, 0), byDoor(5, -8, 0)];

test('the morning sun casts shadows, and the picture comes back after a lost context', async () => {
  const { page } = await lookFrom(openPage, server, ABOVE_COTTAGE, { time: '08:00' });
  const before = await takeScreenshot(page);
  expect(brightnessAt(before, IN_THE_SHADE)).toBeLessThan(0.75 * brightnessAt(before, IN_THE_SUN));

  await page.evaluate(async () => {
    const canvas = document.querySelector('canvas');
    const loser = canvas.getContext('webgl2').getExtension('WEBGL_lose_context');
    const after = (event, act) =>
      new Promise((resolve) => (canvas.addEventListener(event, () => setTimeout(resolve)), act()));
    await after('webglcontextlost', () => loser.loseContext());
    await after('webglcontextrestored', () => loser.restoreContext());
  });
  const brightnesses = (picture) =>
    [IN_THE_SHADE, IN_THE_SUN, byDoor(-2, 0, 3.5)].map((point) => brightnessAt(picture, point));
  await eventually(async () => brightnesses(await takeScreenshot(page))).toEqual(brightnesses(before));
  expect(errorsOf(page)).toEqual([]);
});

test('at night the ground is dark and a room is lit by its lamp, on the best preset too', async () => {
  const view = { eye: byDoor(9, 0, 1.6), target: byDoor(0, 0, 1) };
  const { page, warnings } = await lookFrom(openPage, server, view, { time: '00:00', quality: 'high' });
  const picture = await takeScreenshot(page);
  expect(picture.at(0.5, 0.02)[2]).toBeLessThan(150);
  expect(picture.at(0.95, 0.95)[1]).toBeLessThan(0.6 * GRASS[1]);
  expect(picture.at(0.5, 0.47)[0]).toBeGreaterThan(0.8 * colorOf('cottage room A wall')[0]);
  expect([...errorsOf(page), ...warnings]).toEqual([]);
});
