import { makeMipmaps } from '@portalspace/frame';
import { createRandom } from '@portalspace/space';
import { MaterialFlag } from '@portalspace/space/scene';
import { beforeAll, describe, expect, test } from 'vitest';
import { createStillRenderer } from '../src/index.ts';
import { behind, frameOfModel, HEIGHT, kernelOf, modelOf, openPainter, PRESET, WIDTH } from './pictures.ts';

let simd;
beforeAll(async () => void (simd = await kernelOf('simd')));

/** Each time that a pixel is drawn, it gets a quarter brighter. */
const COUNTING = { color: [0.25, 0.25, 0.25], flags: MaterialFlag.blended | MaterialFlag.additive };
const GREYS = Uint32Array.of(0, 0x404040, 0x808080, 0xc0c0c0);

function tessellate(columns, rows, cornerAt) {
  const corners = Array.from({ length: columns + 1 }, (_, x) =>
    Array.from({ length: rows + 1 }, (_, y) => cornerAt(x, y)),
  );
  return corners.slice(1).flatMap((east, x) =>
    east.slice(1).flatMap((_, y) => [
      [corners[x][y], east[y], east[y + 1]],
      [corners[x][y], east[y + 1], corners[x][y + 1]],
    ]),
  );
}

describe('triangles that share edges leave no gap and draw no pixel twice', () => {
  const timesDrawn = (painter, triangles) => new Set(painter.draw(frameOfModel(modelOf(triangles, COUNTING)), GREYS));

  test('with corners anywhere, and on the centres of pixels', () => {
    const painter = openPainter(simd, { flat: true });
    for (let seed = 1; seed <= 30; seed++) {
      const random = createRandom(seed);
      const step = [1.3, 4, 11, 60][seed % 4];
      const snap = seed % 3 === 0 && step > 2 ? Math.round : (value) => value;
      const along = (line) => snap((line - 1 + 0.4 * (random() - 0.5)) * step);
      const cornerAt = (x, y) => behind(along(x), HEIGHT - along(y), 1 + 20 * random());
      expect(
        timesDrawn(painter, tessellate(Math.ceil(WIDTH / step) + 2, Math.ceil(HEIGHT / step) + 3, cornerAt)),
        `seed ${seed}`,
      ).toEqual(new Set([GREYS[1]]));
    }
  });

  test('when they pass behind the eye and far beyond the picture', () => {
    const painter = openPainter(simd, { flat: true });
    for (let seed = 1; seed <= 30; seed++) {
      const random = createRandom(seed);
      const step = [0.7, 9, 400][seed % 3];
      // A slope that rises from under the eye until it fills the picture.
      const cornerAt = (x, y) => {
        const [east, up] = [x, y].map((line) => (line - 8 + 0.4 * (random() - 0.5)) * step);
        return [east, 0.5 + 0.9 * up, up];
      };
      expect(timesDrawn(painter, tessellate(16, 16, cornerAt)), `seed ${seed}`).toEqual(new Set([GREYS[1]]));
    }
  });
});

describe('an image', () => {
  const checker = (size) => ({
    width: size,
    height: size,
    rgba: Uint8Array.from({ length: 4 * size * size }, (_, i) =>
      i % 4 === 3 || ((i >> 2) + Math.floor((i >> 2) / size)) % 2 ? 255 : 0,
    ),
  });
  const floor = (repeats) => {
    const corner = (x, y) => [x, y, -1, x * repeats, y * repeats];
    return modelOf([[corner(-40, -1), corner(40, -1), corner(0, 60)]], { image: 1 });
  };
  const paint = (repeats) => {
    const painter = openPainter(simd, { flat: true });
    painter.images.put(1, 0, makeMipmaps(checker(64), 64, { repeats: true }));
    return painter.draw(frameOfModel(floor(repeats)));
  };

  test('lies in perspective', () => {
    const pixels = paint(1 / 64);
    for (let row = HEIGHT - 22; row < HEIGHT; row++) {
      for (let column = 0; column < WIDTH; column++) {
        const [x, y, z] = behind(column, row, 1);
        const place = [x / -z, y / -z];
        if (place.some((meters) => Math.abs(meters - Math.round(meters)) < 0.02)) continue;
        expect(pixels[row * WIDTH + column], `${column}, ${row}`).toBe(
          (Math.floor(place[0]) + Math.floor(place[1])) & 1 ? 0xffffff : 0,
        );
      }
    }
  });

  test('that is finer than the pixels shows as its mean colour', () => {
    const greys = [...paint(8).subarray((HEIGHT - 25) * WIDTH)].map((color) => color & 0xff);
    expect(Math.min(...greys)).toBeGreaterThan(110);
    expect(Math.max(...greys)).toBeLessThan(146);
  });
});

test('the nearer of two crossing triangles shows, a cut-out has holes, and glass tints what is behind it', () => {
  const painter = openPainter(simd, { flat: true });
  painter.images.put(
    1,
    0,
    makeMipmaps({ width: 64, height: 64, rgba: new Uint8Array(4 * 64 * 64) }, 64, { repeats: true }),
  );
  const across = (left, right, material) => [
    behind(-60, 200, left),
    behind(160, 200, right),
    behind(50, -200, 2 / (1 / left + 1 / right)),
    material,
  ];
  const lower = [
    behind(-900, 60, 1),
    behind(50, 900, 1),
    behind(900, 60, 1),
    { color: [0, 0, 1], opacity: 0.5, flags: MaterialFlag.blended },
  ];
  const pixels = painter.draw(
    frameOfModel(
      modelOf([
        across(3, 6, { color: [1, 0, 0] }),
        across(6, 3, { color: [0, 1, 0] }),
        across(2, 2, { image: 1 }),
        lower,
      ]),
    ),
  );
  expect([20, 80].map((column) => pixels[30 * WIDTH + column])).toEqual([0x0000ff, 0x00ff00]);
  expect(pixels[70 * WIDTH + 20]).toBe(0x800080);
});

test.each([1, 2, 3, 4])('degenerate, huge and non-finite triangles stay within the picture (seed %i)', (seed) => {
  const random = createRandom(seed);
  const ODD = [0, -0, 1e-40, 1e-20, 0.12, 1e6, -1e9, 1e20, 3e38, -3e38, Infinity, -Infinity, NaN];
  const number = () => (random() < 0.3 ? ODD[Math.floor(random() * ODD.length)] : 20 * (random() - 0.5));
  const corner = () => Array.from({ length: 5 }, number);
  const triangle = () => {
    const [a, b, c] = [corner(), corner(), corner()];
    const between = a.map((value, i) => (value + b[i]) / 2);
    const flags = [0, MaterialFlag.blended, MaterialFlag.clamps, 64][Math.floor(random() * 4)];
    return [a, b, [c, c, a, between][Math.floor(random() * 4)], { image: Math.floor(random() * 3), flags }];
  };
  const open = () => {
    const painter = openPainter(simd, { count: 2 });
    const rgba = Uint8Array.from({ length: 4 * 64 * 64 }, (_, i) => (i * 37) % 256);
    painter.images.put(1, 0, makeMipmaps({ width: 64, height: 64, rgba }, 64, { repeats: true }));
    return painter;
  };
  const sound = frameOfModel(
    modelOf(
      [
        [
          [-3, 4, -2, 0, 0],
          [3, 6, -2, 3, 0],
          [0, 5, 3, 1, 3],
        ],
      ],
      { image: 1 },
    ),
    false,
  );
  const painter = open();
  const before = painter.draw(sound);

  const bounds = { left: -0.5, right: 0.5, bottom: -0.5, top: 0.5 };
  const isOutside = (i) =>
    Math.abs((i % WIDTH) - WIDTH / 2) > WIDTH / 4 + 2 || Math.abs(Math.floor(i / WIDTH) - HEIGHT / 2) > HEIGHT / 4 + 2;
  let drawn = 0;
  for (let round = 0; round < 12; round++) {
    const frame = frameOfModel(modelOf(Array.from({ length: 300 }, triangle)), false);
    const vertices = Float32Array.from({ length: 180 }, number);
    const sketch = {
      kind: 'sketch',
      vertices,
      offset: [0, 0, 0],
      color: [1, 1, 0, 1],
      hiddenShare: 0.5,
      width: 0.02,
      reachMeters: 1e9,
    };
    frame.instances.set(vertices.subarray(0, 80), frame.instanceFloats);
    const others = [
      { ...sketch, shapes: round % 2 ? 'lines' : 'triangles' },
      { kind: 'portals', depth: 'write', first: 0, count: 45 },
      { kind: 'sprites', firstTexel: frame.instanceFloats / 4, instances: 10 },
    ];
    const passes = [...frame.passes, ...others].map((pass) => ({
      ...pass,
      mask: { value: 0, test: 0, write: 0, bounds },
    }));
    const pixels = painter.draw(
      { ...frame, passes, portalVertices: vertices, instanceFloats: frame.instanceFloats + 80 },
      GREYS,
    );
    expect(pixels.filter((color, i) => isOutside(i) && color !== 0)).toHaveLength(0);
    drawn += pixels.filter(Boolean).length;
  }
  expect(drawn).toBeGreaterThan((WIDTH * HEIGHT) / 2);
  // Had anything been written over the images or the tables, this would differ.
  expect(painter.draw(sound)).toEqual(before);
});

test("a picture's size has a limit", () => {
  const renderer = createStillRenderer(simd, { preset: PRESET, flat: true, terrainLayers: 0 });
  const frame = frameOfModel(modelOf([]));
  expect(renderer.draw(frame, 4096, 1).rgba).toHaveLength(4 * 4096);
  for (const [width, height] of [
    [4097, 1],
    [10, 0],
    [1.5, 2],
    [NaN, 2],
  ])
    expect(() => renderer.draw(frame, width, height)).toThrow(
      `A picture has from 1 to 4096 pixels a side, not ${width} by ${height}.`,
    );
});
