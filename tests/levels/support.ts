// Levels built in code. Every place here is in the world's axes: x east, y north, z up.
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { KHRLightsPunctual } from '@gltf-transform/extensions';
import { createTestWorld } from '@portalspace/testing';
import { onTestFinished } from 'vitest';
import { Glb } from '../models/glbs.ts';
import { scratchFolder } from '../support/fixture.ts';

export const inGltf = ([x, y, z]: number[]): [number, number, number] => [x, z, -y];

/** Counter-clockwise from outside. A corner's bits are east, north and up. */
const FACES = ['0231', '4576', '0154', '2673', '0462', '1375'];

export class Level extends Glb {
  /** Each face is four corners. */
  faces(name: string, faces: number[][][], material?) {
    const indices = faces.flatMap((_, face) => [0, 1, 2, 0, 2, 3].map((corner) => 4 * face + corner));
    const POSITION: ['VEC3', number[]] = ['VEC3', faces.flat().flatMap(inGltf)];
    const TEXCOORD_0: ['VEC2', number[]] = ['VEC2', faces.flatMap(() => [0, 1, 1, 1, 1, 0, 0, 0])];
    return this.node(name).setMesh(this.mesh({ POSITION, TEXCOORD_0 }, indices, material));
  }

  box(name: string, least: number[], greatest: number[], material?) {
    const corner = (bits: string) => least.map((low, axis) => (Number(bits) & (1 << axis) ? greatest[axis] : low));
    return this.faces(
      name,
      FACES.map((face) => face.split('').map(corner)),
      material,
    );
  }

  /** 40 m square, with its top at 0. */
  floor(material?) {
    return this.box('Floor', [-20, -20, -1], [20, 20, 0], material);
  }

  empty(name: string, at: number[], extras = {}) {
    return this.node(name).setTranslation(inGltf(at)).setExtras(extras);
  }

  light(type: 'point' | 'spot' | 'directional', at: number[], color: [number, number, number], intensity: number) {
    const light = this.document.createExtension(KHRLightsPunctual).createLight().setType(type);
    return this.empty('Light', at).setExtension('KHR_lights_punctual', light.setColor(color).setIntensity(intensity));
  }
}

export async function writeLevel(file: string, build: (level: Level) => unknown): Promise<string> {
  const level = new Level();
  await build(level);
  await writeFile(file, await level.bytes());
  return file;
}

export const levelFile = async (build: (level: Level) => unknown) =>
  writeLevel(join(await scratchFolder(), 'arena.glb'), build);

/** It closes when the running test ends. */
export async function worldOn(file: string, keys = {}, plugins = []) {
  const world = await createTestWorld({ world: { type: 'level', file, ...keys }, plugins });
  onTestFinished(() => world.close());
  return world;
}

export const problemsOf = ({ logs }): string[] =>
  logs.flatMap(({ level, message }) => (level === 'info' ? [] : message));
