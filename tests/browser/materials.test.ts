import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { KHRMaterialsEmissiveStrength } from '@gltf-transform/extensions';
import { expect, test } from 'vitest';
import { writeLevel } from '../levels/support.ts';
import { glbOf, quartered, withJson } from '../models/glbs.ts';
import { errorsOf, takeScreenshot, useBrowser } from '../support/browser.ts';
import { gameWith } from '../support/worlds.ts';
import { eventually } from './playing.ts';
import { lookFrom, placeOf } from './viewing.ts';

const openPage = useBrowser();

const VIEW = { eye: [0, -9, 1], target: [0, 0, 1] };
const GREY = [0.5, 0.5, 0.5, 1];
/** Metres east of the middle of each pane, which is 1.6 m wide and 2 m high and faces south. */
const AT = { plain: -5, normal: -3, occlusion: -1, metal: 1, emissive: 3, toon: 5 };

const opaque = (...colors: number[][]) => quartered('png', ...colors.map((rgb) => [...rgb, 255]));
const [BLACK, WHITE] = [0, 255].map((value) => [value, value, value]);

function writePanes(file: string) {
  return writeLevel(file, async (level) => {
    const map = async (...colors: number[][]) =>
      level.document
        .createTexture()
        .setImage(await opaque(...colors))
        .setMimeType('image/png');
    const matte = (color = GREY) => level.material(color).setMetallicFactor(0);
    const strength = level.document.createExtension(KHRMaterialsEmissiveStrength).createEmissiveStrength();
    const materials = {
      plain: matte(),
      // Its quarters lean east, west, up and down.
      normal: matte().setNormalTexture(await map([218, 128, 218], [38, 128, 218], [128, 218, 218], [128, 38, 218])),
      occlusion: matte().setOcclusionTexture(await map(WHITE, BLACK, WHITE, WHITE)),
      // A mirror on the left, and matte on the right.
      metal: level
        .material()
        .setMetallicRoughnessTexture(await map([0, 0, 255], [0, 255, 0], [0, 0, 255], [0, 255, 0])),
      emissive: matte([0.02, 0.02, 0.02, 1])
        .setEmissiveTexture(await map([0, 255, 0], BLACK, BLACK, BLACK))
        .setEmissiveFactor([1, 1, 1])
        .setExtension(strength.extensionName, strength.setEmissiveStrength(10)),
    };
    level.floor(matte());
    for (const [name, material] of Object.entries(materials))
      level
        .node(name)
        .setTranslation([AT[name], 0, 0])
        .setMesh(level.quad(1.6, 2, material));
  });
}

/**
 * A white toon post with a red shade and a blue outline. Its east side is lit in the morning, and its west side is not.
 * It is 1 m high, and a morph target makes that 2 m.
 */
async function writeToon(folder: string) {
  const post = await glbOf((glb) => {
    const mesh = glb.column(0.8, [0, 1], glb.material());
    const rises = glb.accessor(
      'VEC3',
      [0, 0, 0, 0, 1, 1, 1, 1].flatMap((meters) => [0, meters, 0]),
    );
    mesh.listPrimitives()[0].addTarget(glb.document.createPrimitiveTarget().setAttribute('POSITION', rises));
    const [times, weights] = [
      [0, 1],
      [1, 1],
    ].map((numbers) => glb.accessor('SCALAR', numbers));
    const sampler = glb.document.createAnimationSampler().setInput(times).setOutput(weights);
    const channel = glb.document.createAnimationChannel().setTargetPath('weights').setSampler(sampler);
    glb.document
      .createAnimation('idle')
      .addSampler(sampler)
      .addChannel(channel.setTargetNode(glb.node().setMesh(mesh)));
  });
  const VRMC_materials_mtoon = {
    shadeColorFactor: [1, 0, 0],
    shadingShiftFactor: -0.5,
    outlineWidthMode: 'worldCoordinates',
    outlineWidthFactor: 0.4,
    outlineColorFactor: [0, 0, 1],
    outlineLightingMixFactor: 0,
  };
  await mkdir(folder);
  await writeFile(
    join(folder, 'post.glb'),
    withJson(post, (json) => (json.materials[0].extensions = { VRMC_materials_mtoon })),
  );
  await writeFile(
    join(folder, 'post.js'),
    `export default { name: 'post', apiVersion: 1, setup(ctx) {
      ctx.entities.spawn({ model: 'plugin:post/post.glb', at: { x: ${AT.toon}, y: 0, z: 0, heading: 0 } });
    } };`,
  );
}

test('each map shows as authored, under the sky of the hour, and flat shading ignores them all', async () => {
  const game = await gameWith('yard: { type: level, file: yard.glb }');
  await writePanes(join(game.folder, 'yard.glb'));
  await writeToon(join(game.folder, 'plugins'));
  const server = await game.serve('--plugins', join(game.folder, 'plugins'));
  async function look(query: object) {
    const { page, warnings } = await lookFrom(openPage, server, VIEW, { distance: '1', renderer: 'gl', ...query });
    let picture;
    const at = (x: number, z: number, y = 0): number[] => picture.at(...placeOf([x, y, z], VIEW));
    await eventually(async () => ((picture = await takeScreenshot(page)), at(AT.toon, 1.8)[0])).toBeGreaterThan(215);
    expect([...errorsOf(page), ...warnings]).toEqual([]);
    await page.close();
    const quarters = (pane: string) => [1.5, 0.5].flatMap((z) => [-0.4, 0.4].map((east) => at(AT[pane] + east, z)));
    return { at, quarters, greens: (pane: string) => quarters(pane).map(([, green]) => green) };
  }

  const morning = await look({ quality: 'low', time: '09:00' });
  const [east, west, up, down] = morning.greens('normal');
  expect(Math.min(east - west, up - down)).toBeGreaterThan(40);
  const [open, occluded] = morning.greens('occlusion');
  expect(Math.abs(open - morning.greens('plain')[0])).toBeLessThan(12);
  expect(open - occluded).toBeGreaterThan(40);
  const [sky, paint, ground] = morning.quarters('metal');
  expect(sky[2] - sky[0]).toBeGreaterThan(25);
  expect(ground[0]).toBeGreaterThan(ground[2]);
  expect(Math.abs(paint[2] - paint[0])).toBeLessThan(25);
  expect(morning.greens('emissive').map((green) => (green > 250 ? 'lit' : green < 60 && 'dark'))).toEqual([
    'lit',
    'dark',
    'dark',
    'dark',
  ]);
  const [lit, shaded] = [0.3, -0.3].map((along) => morning.at(AT.toon + along, 1, -0.4));
  expect(lit[1]).toBeGreaterThan(240);
  expect(shaded[0] - shaded[1]).toBeGreaterThan(80);
  expect(morning.at(AT.toon - 0.58, 1, 0.58)).toEqual([0, 0, 255].map((value) => expect.closeTo(value, -1.3)));

  const evening = await look({ quality: 'medium', time: '17:50' });
  const [sunset] = evening.quarters('metal');
  expect(sunset[0]).toBeGreaterThan(sunset[2]);
  const besideGlow = ({ at }) => at(AT.emissive + 0.2, 1.5)[1];
  expect(besideGlow(morning)).toBeLessThan(60);
  expect(besideGlow(evening)).toBeGreaterThan(100);

  const flat = await look({ quality: 'medium', shading: 'flat' });
  const colors = ['plain', 'normal', 'occlusion', 'metal', 'emissive'].map((pane) => [
    ...new Set(flat.quarters(pane).flat()),
  ]);
  expect(colors).toEqual([[188], [188], [188], [255], [39]]);
});
