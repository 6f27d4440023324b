import { randomBytes } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { join as joinPath } from 'node:path';
import { fetchModel, libraryOfModel } from '@portalspace/client';
import { TOKEN_HEADER, UPLOAD_PIECE_BYTES } from '@portalspace/protocol';
import { outdoorCellAt } from '@portalspace/space';
import { expect, test } from 'vitest';
import { importUploads, listUploads } from '../../apps/server/src/build/uploads.ts';
import { api, command, eventually, join, joinAsAdmin } from '../accounts/support.ts';
import { glbOf, withJson } from '../models/glbs.ts';
import { vrmOf } from '../outfits/figures.ts';
import { scratchFolder } from '../support/fixture.ts';
import { flatGame } from './support.ts';

const sign = (width: number) => glbOf((glb) => glb.node('Sign').setMesh(glb.quad(width, 2)));

function uploadsAt({ url }, token: string) {
  async function send(method: string, query: Record<string, string>, body?: Uint8Array) {
    const headers = { [TOKEN_HEADER]: token, ...(body && { 'content-type': 'application/octet-stream' }) };
    const response = await fetch(`${url}/api/build/uploads?${new URLSearchParams(query)}`, {
      method,
      headers,
      body,
    } as never);
    return { status: response.status, ...(await response.json()) };
  }
  async function add(name: string, bytes: Uint8Array, size = bytes.length, offset = 0) {
    const end = offset + UPLOAD_PIECE_BYTES;
    const answer = await send('PUT', { name, size: `${size}`, offset: `${offset}` }, bytes.subarray(offset, end));
    return answer.status === 200 && end < size ? add(name, bytes, size, end) : answer;
  }
  return { add, remove: (model: string) => send('DELETE', { model }) };
}

test("a builder's model is checked, placed, kept in a backup and removed", { timeout: 120_000 }, async () => {
  const game = await flatGame('bare: true');
  let server = await game.serve();
  const [ada, bob] = [await joinAsAdmin(server, 'Ada'), await join(server, { name: 'Bob' })];
  const { add, remove } = uploadsAt(server, ada.token);
  const bytes = withJson(await sign(1), (json) => (json.extras = { filler: randomBytes(300_000).toString('hex') }));

  expect(await uploadsAt(server, bob.token).add('sign.glb', bytes)).toMatchObject({ status: 403 });
  expect(await add('../Old Sign.GLB', bytes)).toMatchObject({ model: 'upload:old-sign.glb' });
  expect(await add('old sign.glb', bytes)).toMatchObject({ model: 'upload:old-sign.glb' });
  expect(await add('old sign.glb', await sign(2))).toMatchObject({ model: 'upload:old-sign-2.glb' });
  const loose = JSON.stringify({ asset: { version: '2.0' }, buffers: [{ uri: 'old-sign.glb', byteLength: 4 }] });
  expect((await add('loose.gltf', Buffer.from(loose))).message).toMatch(/needs another file, old-sign\.glb\. Export/);
  expect((await add('cut.glb', bytes.subarray(0, 500))).message).toMatch(/^cut\.glb cannot be added: it /);
  expect((await add('sign.fbx', bytes)).message).toMatch(/only \.glb and \.gltf files can be added, besides \.vrm/);
  expect((await add('huge.glb', bytes, 2 ** 26)).message).toMatch(/over 32 MiB/);
  expect((await add('late.glb', bytes, bytes.length, 10)).message).toMatch(/did not arrive whole/);
  expect((await api(server, 'build', undefined, ada.token)).pluginModels).toEqual([
    'upload:old-sign-2.glb',
    'upload:old-sign.glb',
  ]);

  expect(await add('Ada.VRM', await vrmOf({}))).toMatchObject({ model: 'upload:ada.vrm' });
  expect(await remove('upload:ada.vrm')).toEqual({ status: 200 });

  const position = { x: 3, y: 3, cell: outdoorCellAt(3, 3) };
  const after = { key: 'built:sign', archetype: 'prop', position, traits: { model: 'upload:old-sign.glb' } };
  expect(await api(server, 'build', { type: 'place', changes: [{ after }] }, ada.token)).toMatchObject({ status: 200 });
  expect((await remove('upload:old-sign.glb')).message).toMatch(/in use in lobby/);
  expect(await remove('upload:old-sign-2.glb')).toEqual({ status: 200 });
  await server.stop();

  const backup = joinPath(game.folder, 'saves.backup');
  await command(game.data, 'backup', backup);
  await command(game.data, 'restore', backup);
  const kept = await listUploads(game.data);
  expect(kept).toMatchObject([{ name: 'old-sign.glb', bytes: bytes.length }]);
  server = await game.serve();
  const { bot } = await join(server, { name: 'Cy' });
  const placed = () => [...bot.entities.values()].find(({ model }) => model.startsWith('upload:old-sign.glb#'));
  await eventually(placed).toBeDefined();
  expect(await fetchModel(libraryOfModel(bot.world.libraries, placed()!.model)!)).toBeDefined();
  expect(server.logs()).not.toContain('cannot be used');

  const elsewhere = await scratchFolder();
  await expect(importUploads(elsewhere, [...kept, { ...kept[0], name: '../x.glb' }])).rejects.toThrow(
    'cannot be added',
  );
  expect(await listUploads(elsewhere)).toEqual([]);
  await importUploads(elsewhere, kept);
  expect(Buffer.compare(await readFile((await listUploads(elsewhere))[0].path), bytes)).toBe(0);
});
