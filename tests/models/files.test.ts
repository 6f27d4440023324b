// Models as they lie on disk, through the worker that compiles them.
import { readdir, readFile, symlink, truncate, utimes } from 'node:fs/promises';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { EXTMeshoptCompression, KHRDracoMeshCompression } from '@gltf-transform/extensions';
import { type CompiledModel, decodeModelImage, ModelCompiler, PLACEHOLDER } from '@portalspace/gltf';
import { describe, expect, test } from 'vitest';
import { cacheKeyOf, writeCached } from '../../packages/formats/gltf/src/cache.ts';
import { createFolder, plainImage } from './folders.ts';
import { compressedArm, glbOf, quartered, withJson } from './glbs.ts';

const compiler = new ModelCompiler();
const compile = async (folder: string, path: string) => (await compiler.compile({ folder, path })).model;

/** Each quarter's red, green, blue and alpha, as 0 or 1. */
async function quartersOf({ images }: CompiledModel) {
  const { rgba } = await decodeModelImage(images[0]);
  return [16 * 65, 16 * 67, 16 * 193, 16 * 195].map((pixel) =>
    Array.from(rgba.subarray(4 * pixel, 4 * pixel + 4), (value) => Math.round(value / 255)).join(''),
  );
}

describe('files beside a model', () => {
  test.each([
    ['red.png', 'props/red.png'],
    ['Textures/deep%20red%C3%A9.png', 'props/Textures/deep redé.png'],
    ['100% red #1.png', 'props/100% red #1.png'],
    ['Textures\\red.png', 'props/Textures/red.png'],
    ['Textures/colormap.png', 'props/textures/ColorMap.PNG'],
    ['../shared/red.png', 'shared/red.png'],
  ])('%s is found', async (uri, name) => {
    const { folder, save, saveFlag } = await createFolder();
    await save(name, plainImage(255, 0, 0));
    expect(await quartersOf(await compile(folder, await saveFlag('props/flag.gltf', uri)))).toContain('1001');
  });

  test.each(['utf8', 'utf16le'] as const)(
    'a data URI, in a %s file with a byte-order mark and CRLF',
    async (encoding) => {
      const { folder, save, saveFlag } = await createFolder();
      const path = await saveFlag(
        'flag.gltf',
        `data:image/png;base64,${(await plainImage(0, 0, 255)).toString('base64')}`,
      );
      await save('flag.gltf', Buffer.from(`\ufeff${await readFile(path, 'utf8')}`.replaceAll('\n', '\r\n'), encoding));
      expect(await quartersOf(await compile(folder, path))).toContain('0011');
    },
  );

  test.runIf(process.platform === 'linux')(
    'of two that differ in letter case, only the exact one is taken',
    async () => {
      const { folder, save, saveFlag } = await createFolder();
      await save('red.png', plainImage(255, 0, 0));
      await save('RED.png', plainImage(0, 0, 255));
      expect(await quartersOf(await compile(folder, await saveFlag('flag.gltf', 'red.png')))).toContain('1001');
      await expect(compile(folder, await saveFlag('flag.gltf', 'Red.png'))).rejects.toThrow('Red.png does not exist');
    },
  );

  test('one that is missing or cut short is named', async () => {
    const { folder, save, saveFlag } = await createFolder();
    const path = await saveFlag('flag.gltf', 'red.png');
    await expect(compile(folder, path)).rejects.toThrow(/refers to red.png, and .*red.png does not exist/);
    await save('red.png', plainImage(255, 0, 0));
    await truncate(join(folder, 'flag.bin'), 10);
    await expect(compile(folder, path)).rejects.toThrow('flag.bin is cut short, at 10 of');
  });

  test("none is read from outside the plugin's folder", async () => {
    const { root, folder, save, saveFlag } = await createFolder();
    const secret = await save('../secret.png', plainImage(255, 0, 0));
    await save('../art-2/secret.png', plainImage(255, 0, 0));
    await symlink(secret, join(folder, 'link.png'));
    await symlink(root, join(folder, 'up'));
    const paths = ['../secret.png', '%2e%2e%2fsecret.png', '..\\secret.png', '../art-2/secret.png', secret];
    const urls = [pathToFileURL(secret).href, 'https://example.invalid/a.png', '//example.invalid/a.png', 'C:\\a.png'];
    for (const uri of [...paths, ...urls, 'link.png', 'up/secret.png', 'LINK.png', 'Up/Secret.png'])
      await expect(compile(folder, await saveFlag('flag.gltf', uri)), uri).rejects.toThrow(
        "outside the plugin's folder",
      );
  });

  test('a link that stays inside is followed, and the folder itself may be one', async () => {
    const { root, folder, save, saveFlag } = await createFolder();
    await symlink(await save('real.png', plainImage(0, 255, 0)), join(folder, 'link.png'));
    await saveFlag('flag.gltf', 'link.png');
    await symlink(folder, join(root, 'linked'));
    expect(await quartersOf(await compile(join(root, 'linked'), join(root, 'linked/flag.gltf')))).toContain('0101');
  });
});

describe('compression', () => {
  const ratified = (json) => Object.assign(json, JSON.parse(JSON.stringify(json).replaceAll('EXT_mesh', 'KHR_mesh')));

  test.each([
    ['Draco', KHRDracoMeshCompression, () => undefined],
    ['meshopt', EXTMeshoptCompression, () => undefined],
    ['meshopt under its Khronos name', EXTMeshoptCompression, ratified],
  ])('%s gives the shape that was compressed', async (_, extension, change) => {
    const { folder, save } = await createFolder();
    const { summary, collision } = await compile(
      folder,
      await save('arm.glb', withJson(await compressedArm(extension), change)),
    );
    const heights = new Set(
      Array.from(
        collision.filter((__, at) => at % 3 === 2),
        (z) => Math.round(100 * z) + 0,
      ),
    );
    expect(summary).toMatchObject({ triangles: 32, clips: ['bend'] });
    expect(heights).toEqual(new Set([0, 70, 100, 130, 200]));
  });

  const ktx2 = (name: string) => readFile(new URL(`quartered-${name}.ktx2`, import.meta.url));
  const QUARTERS = [
    [255, 0, 0, 255],
    [0, 255, 0, 255],
    [0, 0, 255, 255],
    [255, 255, 255, 0],
  ];
  async function saveTextured(extension: string, image: Uint8Array) {
    const { folder, save } = await createFolder();
    const bytes = await glbOf((glb) => glb.node().setMesh(glb.quad(1, 1, glb.material(undefined, image))));
    const changed = withJson(bytes, (json) => {
      json.extensionsUsed = json.extensionsRequired = [extension];
      json.textures = [{ extensions: { [extension]: { source: 0 } } }];
    });
    return compile(folder, await save('flag.glb', changed));
  }

  test.each([
    ['WebP', 'EXT_texture_webp', () => quartered('webp', ...QUARTERS)],
    ['KTX2 of ETC1S', 'KHR_texture_basisu', () => ktx2('etc1s')],
    ['KTX2 of UASTC and Zstandard', 'KHR_texture_basisu', () => ktx2('uastc')],
  ])('%s gives its colours and its alpha', async (_, extension, image) => {
    const quarters = await quartersOf(await saveTextured(extension, await image()));
    expect(quarters).toEqual(['1001', '0101', '0011', expect.stringMatching(/0$/)]);
  });

  test('a KTX2 that is cut short is refused', async () => {
    const cut = (await ktx2('etc1s')).subarray(0, 200);
    await expect(saveTextured('KHR_texture_basisu', cut)).rejects.toThrow(/texture "cloth" cannot be read: .*KTX2/);
  });
});

describe('the cache', () => {
  test('answers for the same content, and for no other, and mends a damaged entry', async () => {
    const { root, folder, save, saveFlag } = await createFolder();
    const cacheFolder = join(root, 'cache');
    const cached = new ModelCompiler({ cacheFolder });
    const location = { folder, path: await saveFlag('flag.gltf', 'cloth.png') };
    await save('cloth.png', plainImage(255, 0, 0));
    const first = await cached.compile(location);
    await save('cloth.png', plainImage(255, 0, 0));
    expect(first.wasCached).toBe(false);
    expect(await new ModelCompiler({ cacheFolder }).compile(location)).toEqual({ ...first, wasCached: true });

    const [entry] = await readdir(cacheFolder);
    const bytes = await readFile(join(cacheFolder, entry));
    bytes[bytes.length >> 1] ^= 1;
    await save(`../cache/${entry}`, bytes);
    expect(await cached.compile(location)).toEqual(first);
    expect((await cached.compile(location)).wasCached).toBe(true);

    await save('cloth.png', plainImage(0, 0, 255));
    expect(await quartersOf((await cached.compile(location)).model)).toContain('0011');
  });

  test('is of no use to another compiler', () => {
    const source = { bytes: Uint8Array.of(1), resources: new Map() };
    expect(cacheKeyOf(source, 'one')).not.toBe(cacheKeyOf(source, 'two'));
  });

  test('at its limit loses what was read longest ago', async () => {
    const { folder } = await createFolder();
    for (const [key, readAt] of Object.entries({ a: 3000, b: 1000, c: 2000 })) {
      await writeCached(folder, key, PLACEHOLDER);
      await utimes(join(folder, key), readAt, 500);
    }
    const { length } = await readFile(join(folder, 'a'));
    await writeCached(folder, 'd', PLACEHOLDER, 3 * length);
    expect((await readdir(folder)).toSorted()).toEqual(['a', 'c', 'd']);
  });

  test('that cannot be written costs only a warning', async () => {
    const { folder, save } = await createFolder();
    const path = await save(
      'arm.glb',
      glbOf((glb) => glb.arm()),
    );
    const { model } = await new ModelCompiler({ cacheFolder: path }).compile({ folder, path });
    expect(model).toMatchObject({ summary: { triangles: 32 }, warnings: [expect.stringContaining('compiled again')] });
  });
});

test('a worker that dies is started again, one that hangs is stopped, and the next file is compiled', async () => {
  const { folder, save } = await createFolder();
  const real = new URL('../../dist/node/model-worker.js', import.meta.url);
  const worker = await save(
    'worker.mjs',
    `import { existsSync, writeFileSync } from 'node:fs';
    import ${JSON.stringify(real)};
    process.prependListener('message', ({ location: { path } }) => {
      const isFirst = !existsSync(path + '.seen');
      writeFileSync(path + '.seen', '');
      if (path.endsWith('fatal.glb') || (path.endsWith('unlucky.glb') && isFirst)) process.kill(process.pid, 'SIGKILL');
      while (path.endsWith('endless.glb'));
    });`,
  );
  async function outcomesOf(secondsMax: number, ...names: string[]) {
    const flaky = new ModelCompiler({ worker: pathToFileURL(worker), secondsMax });
    const paths = await Promise.all(
      names.map((name) =>
        save(
          `${name}.glb`,
          glbOf((glb) => glb.arm()),
        ),
      ),
    );
    const outcomes = paths.map((path) =>
      flaky.compile({ folder, path }).then(({ model }) => model.summary.triangles, String),
    );
    return Promise.all(outcomes);
  }
  expect(await outcomesOf(100, 'unlucky', 'fatal', 'sound')).toEqual([
    32,
    expect.stringContaining('stopped twice'),
    32,
  ]);
  expect(await outcomesOf(1, 'endless')).toEqual([expect.stringContaining('still being compiled after 1 seconds')]);
});
