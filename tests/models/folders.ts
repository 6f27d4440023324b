import { mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { NodeIO } from '@gltf-transform/core';
import { onTestFinished } from 'vitest';
import { Glb, quartered } from './glbs.ts';

export const plainImage = (...rgb: number[]) => quartered('png', ...Array.from({ length: 4 }, () => [...rgb, 255]));

/** A plugin's folder, in a scratch folder that lasts for one test. */
export async function createFolder() {
  const root = await mkdtemp(join(tmpdir(), 'portalspace-'));
  onTestFinished(() => rm(root, { recursive: true, force: true }));
  const folder = join(root, 'art');
  await mkdir(folder);
  async function save(name: string, bytes: string | Uint8Array | Promise<Uint8Array>) {
    const path = join(folder, name);
    await mkdir(dirname(path), { recursive: true });
    await writeFile(path, await bytes);
    return path;
  }
  /** A `.gltf` of one textured square, with its `.bin`. The texture is not written. */
  async function saveFlag(name: string, textureUri: string) {
    const glb = new Glb();
    glb.node('flag').setMesh(glb.quad(1, 1, glb.material(undefined, await plainImage(0, 0, 0))));
    const { json, resources } = await new NodeIO().writeJSON(glb.document, { basename: 'flag' });
    json.images![0].uri = textureUri;
    await save(join(dirname(name), 'flag.bin'), resources['flag.bin']);
    return save(name, JSON.stringify(json, undefined, 2));
  }
  return { root, folder, save, saveFlag };
}
