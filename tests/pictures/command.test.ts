import { mkdir, readdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { api, joinAsAdmin } from '../accounts/support.ts';
import { dab, outdoors, place, thing } from '../build/support.ts';
import { writeGreys } from '../land/maps.ts';
import { startWorld } from '../plugins/support.ts';
import { runCli } from '../support/cli.ts';
import { expected, FIXTURE, scratchFolder } from '../support/fixture.ts';
import { largestDifference, readImage } from '../support/pixels.ts';
import { gameWith } from '../support/worlds.ts';

/** Runs in a folder, which is also where its temporary files go. */
async function render(cwd: string, ...args: string[]) {
  const result = await runCli(['render', '--out', 'view.png', ...args], { cwd, env: { TMPDIR: cwd } });
  expect(result).toMatchObject({ code: 0, stderr: '' });
  const png = await readFile(join(cwd, 'view.png'));
  const { width, height, rgba } = await readImage(png);
  const offsetOf = (u, v) => 4 * (Math.floor(v * height) * width + Math.floor(u * width));
  return { png, width, height, at: (u, v) => [...rgba.subarray(offsetOf(u, v), offsetOf(u, v) + 3)] };
}

const isSky = ([red, green, blue]: number[]) => blue > green && blue > red;

const { views } = expected('views');
const wrongIn = ({ at }, { samples }) =>
  samples.filter(({ u, v, rgb }) => rgb && largestDifference(rgb, at(u, v)) > 24);
/** The rooms of houses are found. This dungeon lies outside its own chunk. */
const neededCellOf = ({ cell }) => (cell?.startsWith('0x01D9') ? cell : undefined);

test.each([views[1], views.at(-1)])('it shows what the ray caster hit, and leaves no litter: $name', async (view) => {
  const [folder, cell] = [await scratchFolder(), neededCellOf(view)];
  const place = ['--eye', view.eye.join(), '--target', view.target.join(), ...(cell ? ['--cell', cell] : [])];
  const picture = await render(folder, '--dats', FIXTURE, ...place, '--shading', 'flat');
  expect(picture).toMatchObject({ width: 640, height: 480 });
  expect(wrongIn(picture, view)).toEqual([]);
  expect(await readdir(folder)).toEqual(['view.png']);
});

test('so do all the other views, which one thread draws sooner', async () => {
  const world = await startWorld([], { dats: FIXTURE });
  const pointOf = ([x, y, z]) => ({ x, y, z });
  for (const view of views) {
    const eye = { ...pointOf(view.eye), cell: Number(neededCellOf(view)) || undefined };
    const picture = await world.render({ eye, target: pointOf(view.target), shading: 'flat' });
    expect(wrongIn(picture, view), view.name).toEqual([]);
  }
});

test('--world chooses the world, --time its hour, and the same input gives the same bytes', async () => {
  const { folder } = await gameWith(
    'lobby: { type: flat }\n  hills: { type: heightmap, file: hills.png, size: 200, heights: [0, 90], instanced: true }',
  );
  await writeGreys(join(folder, 'hills.png'), 3, 3, (x, y) => (x === 1 && y === 1 ? 65535 : 0));
  const view = ['--eye', '-40,-40,30', '--target', '100,100,50', '--size', '96x64'];
  const hills = await render(folder, '--world', 'hills', ...view);
  expect((await render(folder, '--world', 'hills', ...view)).png.equals(hills.png)).toBe(true);
  expect([isSky(hills.at(0.5, 0.5)), isSky(hills.at(0.1, 0.1))]).toEqual([false, true]);
  const night = await render(folder, ...view, '--time', '00:30');
  expect(isSky(night.at(0.5, 0.5))).toBe(true);
  expect(night.at(0.5, 0.5)[2]).toBeLessThan(hills.at(0.1, 0.1)[2] / 2);
});

test('beside a running server, it shows what builders have made', async () => {
  const game = await gameWith('lobby: { type: flat }');
  const server = await game.serve();
  const { token } = await joinAsAdmin(server, 'Ada');
  const traits = { model: 'bundled:crate', scale: 3, tint: '#ff0000' };
  await api(server, 'build', place(undefined, thing('crate', { position: outdoors(960, 908), traits })), token);
  await api(server, 'build', dab({ x: 960, y: 1056 }, { tool: 'raise', meters: 80 }, { radius: 72 }), token);
  const view = ['--eye', '960,900,1.5', '--target', '960,910,1.5', '--size', '96x64', '--shading', 'flat'];
  const colors = async () => {
    const { at } = await render(game.folder, ...view);
    return { isCrateRed: at(0.5, 0.52)[0] > 4 * at(0.5, 0.52)[1], isHillThere: !isSky(at(0.5, 0.25)) };
  };
  await expect.poll(colors, { timeout: 60_000 }).toEqual({ isCrateRed: true, isHillThere: true });
});

test('what cannot be drawn is refused, with the fix', async () => {
  const { folder } = await gameWith('lobby: { type: flat }');
  await mkdir(join(folder, 'shots'));
  await writeFile(join(folder, 'notes'), '');
  const refusals = {
    '--size 4097x10': 'from 1 to 4096 pixels a side',
    '--eye 1,2': 'X,Y,Z in metres',
    '--target 0,0,2': 'the same point',
    '--cell 0x00000177': 'no room 0x00000177',
    '--world attic': 'no world "attic". It has lobby',
    '--out shots': 'is a folder',
    '--out notes/view.png': 'is not a folder',
  };
  for (const [args, text] of Object.entries(refusals)) {
    const command = `render --eye 0,0,2 --target 0,9,2 --out view.png ${args}`;
    const { code, stderr } = await runCli(command.split(' '), { cwd: folder });
    expect([code, stderr]).toEqual([1, expect.stringMatching(/^error: .*\n$/)]);
    expect(stderr).toContain(text);
  }
  expect((await readdir(folder)).toSorted()).toEqual(['notes', 'portalspace.yaml', 'shots']);
});
