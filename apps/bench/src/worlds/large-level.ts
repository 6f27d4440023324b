// A valley with ruins, as a level of over a million triangles. No two meshes are alike, and every one collides.
import { writeFile } from 'node:fs/promises';
import type { Material } from '@gltf-transform/core';
import { cross, lerp, mixBits, normalize, subtract, type Vec3 } from '@portalspace/space';
import sharp from 'sharp';
import { Glb } from '../../../../tests/models/glbs.ts';

const METERS = 240;
const GROUND_SQUARES = 480;
const TEXTURE_PIXELS = 1024;
const COUNTS = { rocks: 240, columns: 120, trees: 120, walls: 120 };

const dice = (...seeds: number[]): number => seeds.reduce((hash, seed) => mixBits(hash ^ seed), 1) / 2 ** 32;

/** From −0.5 to 0.5, with one bump to the unit. */
function noise(x: number, y: number, seed: number): number {
  const [left, bottom] = [Math.floor(x), Math.floor(y)];
  const ease = (t: number): number => t * t * (3 - 2 * t);
  const row = (at: number): number => lerp(dice(seed, left, at), dice(seed, left + 1, at), ease(x - left));
  return lerp(row(bottom), row(bottom + 1), ease(y - bottom)) - 0.5;
}

/** Rough at every size, down to the mesh's own. */
const rough = (x: number, y: number, seed: number, octaves: number): number =>
  Array.from({ length: octaves }, (_, i) => noise(x * 2 ** i, y * 2 ** i, seed + i) / 2 ** i).reduce((a, b) => a + b);

const heightAt = (x: number, y: number): number => 14 * rough(x / 64, y / 64, 1, 8);

function photograph(seed: number, rgb: Vec3): Promise<Buffer> {
  const pixels = new Uint8ClampedArray(3 * TEXTURE_PIXELS ** 2);
  for (let at = 0; at < pixels.length / 3; at++) {
    const [x, y] = [at % TEXTURE_PIXELS, Math.floor(at / TEXTURE_PIXELS)];
    const light = 1 + 0.25 * (noise(x / 32, y / 32, seed) + noise(x / 8, y / 8, seed) + dice(seed, at) - 0.5);
    for (let channel = 0; channel < 3; channel++) pixels[3 * at + channel] = rgb[channel] * light;
  }
  return sharp(pixels, { raw: { width: TEXTURE_PIXELS, height: TEXTURE_PIXELS, channels: 3 } })
    .jpeg()
    .toBuffer();
}

interface Surface {
  columns: number;
  rows: number;
  /** How often the texture repeats each way. */
  repeats: number;
  /** In the world's axes, for u and v from 0 to 1. */
  at(u: number, v: number): Vec3;
}

/** Returns how many triangles it has. */
function addSurface(glb: Glb, material: Material, { columns, rows, repeats, at }: Surface): number {
  const [positions, normals, uvs, indices]: number[][] = [[], [], [], []];
  const width = columns + 1;
  const points = Array.from({ length: width * (rows + 1) }, (_, i) =>
    at((i % width) / columns, Math.floor(i / width) / rows),
  );
  points.forEach((point, i) => {
    const [column, row] = [i % width, Math.floor(i / width)];
    const along = subtract(points[column < columns ? i + 1 : i], points[column > 0 ? i - 1 : i]);
    const across = subtract(points[row < rows ? i + width : i], points[row > 0 ? i - width : i]);
    const normal = normalize(cross(along, across));
    positions.push(point[0], point[2], -point[1]);
    normals.push(normal[0], normal[2], -normal[1]);
    uvs.push((repeats * column) / columns, (repeats * row) / rows);
    if (column < columns && row < rows) indices.push(i, i + 1, i + width + 1, i, i + width + 1, i + width);
  });
  glb
    .node()
    .setMesh(
      glb.mesh(
        { POSITION: ['VEC3', positions], NORMAL: ['VEC3', normals], TEXCOORD_0: ['VEC2', uvs] },
        indices,
        material,
      ),
    );
  return indices.length / 3;
}

/** It stands on a spot of its own, and `profile` gives its radius and height at each v. */
function turned(
  seed: number,
  columns: number,
  rows: number,
  roughness: number,
  profile: (v: number) => [number, number],
): Surface {
  const [x, y] = [1, 2].map((axis) => 0.95 * METERS * (dice(seed, axis) - 0.5));
  const z = heightAt(x, y);
  return {
    columns,
    rows,
    repeats: 2,
    at(u, v) {
      const [radius, height] = profile(v);
      const [east, north] = [Math.cos(2 * Math.PI * (u % 1)), Math.sin(2 * Math.PI * (u % 1))];
      const reach = radius * (1 + roughness * rough(east + 2 * v, north + 3 * v, seed, 4));
      return [x + reach * east, y + reach * north, z + height];
    },
  };
}

const ball =
  (radius: number, middle: number) =>
  (v: number): [number, number] => [
    v % 1 === 0 ? 0 : radius * Math.sin(Math.PI * v),
    middle - radius * Math.cos(Math.PI * v),
  ];

/** Returns how many triangles it has. */
export async function writeLargeLevel(file: string): Promise<number> {
  const glb = new Glb();
  const colors: Vec3[] = [
    [96, 140, 64],
    [128, 124, 118],
    [214, 204, 180],
    [104, 76, 52],
    [58, 112, 54],
    [176, 120, 92],
  ];
  const images = await Promise.all(colors.map((rgb, seed) => photograph(seed, rgb)));
  const [turf, rock, marble, bark, leaves, brick] = images.map((image) => glb.material(undefined, image));
  let triangles = addSurface(glb, turf, {
    columns: GROUND_SQUARES,
    rows: GROUND_SQUARES,
    repeats: METERS / 4,
    at: (u, v) => [METERS * (u - 0.5), METERS * (v - 0.5), heightAt(METERS * (u - 0.5), METERS * (v - 0.5))],
  });
  const add = (material: Material, surface: Surface): number => (triangles += addSurface(glb, material, surface));
  for (let i = 0; i < COUNTS.rocks; i++) add(rock, turned(1000 + i, 28, 18, 0.5, ball(0.6 + 1.6 * dice(i), 0.2)));
  for (let i = 0; i < COUNTS.columns; i++)
    add(
      marble,
      turned(2000 + i, 24, 22, 0.06, (v) => [
        v === 1 ? 0 : v < 0.2 || v > 0.88 ? 0.7 : 0.5,
        7 * Math.min(v, 0.95) - 0.6,
      ]),
    );
  for (let i = 0; i < COUNTS.trees; i++) {
    add(
      bark,
      turned(3000 + i, 10, 10, 0.3, (v) => [0.45 - 0.2 * v, 4.5 * v - 0.5]),
    );
    add(leaves, turned(3000 + i, 28, 20, 0.6, ball(2.4, 5.4)));
  }
  for (let i = 0; i < COUNTS.walls; i++) {
    const tower = (v: number): [number, number] => [
      v < 0.5 ? 2.4 : 1.9,
      (2 + 5 * dice(i, 9)) * (1 - Math.abs(2 * v - 1)) - 1,
    ];
    add(brick, turned(4000 + i, 12, 8, 0.1, tower));
  }
  await writeFile(file, await glb.bytes());
  return triangles;
}
