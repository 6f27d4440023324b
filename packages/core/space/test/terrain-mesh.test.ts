import { expect, test } from 'vitest';
import { chunkKey, createGroundSample, createRandom, Diagonal, originOf, sampleGround } from '../src/index.ts';
import { meshTerrain, plainPainter, TERRAIN_VERTEX_BYTES } from '../src/scene/index.ts';

// A side of 128 has more vertices than a 16-bit index can name.
test.each([2, 5, 128])(
  'ground with %i squares a side is drawn where it is walked on, without its hole (seed 1)',
  (side) => {
    const random = createRandom(1);
    const count = (side + 1) * (side + 1);
    const patch = {
      chunk: chunkKey(208_000, -208_000),
      side,
      heights: Float32Array.from({ length: count }, random),
      surfaces: new Uint16Array(count),
      water: new Uint8Array(count),
      diagonals: Uint8Array.from({ length: side * side }, (_, i) => (i === 1 ? Diagonal.hole : Math.round(random()))),
      allWater: false,
    };
    const { vertices, indices } = meshTerrain(patch, [], plainPainter(0, 1));
    expect(indices.length).toBe(6 * (side * side - 1));
    const [floats, corner] = [new Float32Array(vertices.buffer), originOf(patch.chunk)];
    let worst = 0;
    for (let at = 0; at < indices.length; at += 3) {
      const [x, y, z] = [0, 1, 2].map((axis) =>
        indices
          .subarray(at, at + 3)
          .reduce((sum, index) => sum + floats[(index * TERRAIN_VERTEX_BYTES) / 4 + axis] / 3, 0),
      );
      worst = Math.max(worst, Math.abs(z - sampleGround(patch, corner.x + x, corner.y + y, createGroundSample()).z));
    }
    expect(worst).toBeLessThan(1e-4);
  },
);
