// Uploaded avatars, on a real server.
import { existsSync } from 'node:fs';
import { readdir, readFile, writeFile } from 'node:fs/promises';
import { join as joinPath } from 'node:path';
import { ModelCompiler } from '@portalspace/gltf';
import { AVATAR_LIMITS, TOKEN_HEADER, UPLOAD_PIECE_BYTES } from '@portalspace/protocol';
import { describe, expect, test } from 'vitest';
import { faultInAvatar, scaleOf } from '../../apps/server/src/avatars/terms.ts';
import { compileModel } from '../../packages/formats/gltf/src/compile.ts';
import { api, command, eventually, join, joinAsAdmin, secretIn } from '../accounts/support.ts';
import { startTwoNodes } from '../community/support.ts';
import { canRunCluster } from '../support/cluster.ts';
import { scratchFolder } from '../support/fixture.ts';
import { gameWith } from '../support/worlds.ts';
import { figureOf, FREE, vrmOf } from './figures.ts';
import { sendPiece, statusOfModel, upload } from './uploads.ts';

const modelOf = ({ bot }, name: string) => [...bot.entities.values()].find((entity) => entity.name === name)?.model;
const faultIn = async (bytes) => faultInAvatar(await compileModel(await bytes));
const early = (allowedUserName, licenseName) => vrmOf({ allowedUserName, licenseName }, { early: true });

test.for([
  ['a 1.0 file for everyone', () => vrmOf(FREE), undefined],
  ['a 0.x file under CC BY', () => early('Everyone', 'CC_BY'), undefined],
  ['one that says nothing', () => vrmOf({}), /only its author use it .* also does not allow redistribution/],
  ['one for licensees', () => vrmOf({ ...FREE, avatarPermission: 'onlySeparatelyLicensedPerson' }), /separate licence/],
  [
    'one that may not be passed on',
    () => vrmOf({ ...FREE, allowRedistribution: false }),
    /^its licence does not allow/,
  ],
  ["a 0.x author's own", () => early('OnlyAuthor', 'CC0'), /only its author/],
  ['a 0.x file that is not to be passed on', () => early('Everyone', 'Redistribution_Prohibited'), /redistribution/],
  ['a 0.x file under a licence that nobody can read', () => early('Everyone', 'Other'), /redistribution/],
  [
    'one whose own clip makes it a giant',
    () => vrmOf(FREE, { more: (glb, bones) => glb.animate('idle', bones.get('hips'), 'scale', [[0, [50, 50, 50]]]) }),
    /over 5 times its size/,
  ],
  ['a plain glTF', () => figureOf(), /not a VRM/],
  [
    'one with no hand',
    () => vrmOf(FREE, { change: (json) => delete json.extensions.VRMC_vrm.humanoid.humanBones.leftHand }),
    /lacks the bones leftHand/,
  ],
] as const)('the verdict on %s', async ([, make, fault]) => {
  expect(await faultIn(make())).toEqual(fault && expect.stringMatching(fault));
});

test('each budget is named with its count, and an avatar is brought to a size', async () => {
  const compiled = await compileModel(await vrmOf(FREE));
  const sized = (extra: number) =>
    ({
      ...compiled,
      summary: { ...compiled.summary, triangles: AVATAR_LIMITS.triangles + extra },
      images: Array(AVATAR_LIMITS.textures + extra),
      model: { joints: Array(AVATAR_LIMITS.bones + extra), figure: { springs: Array(AVATAR_LIMITS.springs + extra) } },
    }) as never;
  expect(faultInAvatar(sized(0))).toBeUndefined();
  expect(faultInAvatar(sized(1))).toMatch(
    /70,001 triangles, where 70,000 .* 33 textures.* 251 bones.* 201 spring bones/,
  );
  for (const [scale, meters] of [
    [1, 1.7],
    [50, 2.1],
    [0.01, 1],
  ])
    expect(1.7 * scale * scaleOf(await compileModel(await vrmOf(FREE, { scale })))).toBeCloseTo(meters, 1);
});

const REAL = joinPath(import.meta.dirname, '../../../shared/outside-data/models/vrm/cryptovoxels.vrm');
test.skipIf(!existsSync(REAL))("a real VRM with VRoid Hub's terms is taken", async () => {
  expect(await faultIn(readFile(REAL))).toBeUndefined();
});

test('a compiler that passes its cap on memory is stopped', async () => {
  const folder = await scratchFolder();
  const path = joinPath(folder, 'me.vrm');
  await writeFile(path, await vrmOf(FREE));
  await expect(new ModelCompiler({ memoryMibMax: 20 }).compile({ folder, path })).rejects.toThrow('lack of memory');
});

test('an avatar is worn, kept in a backup, served only to guests, and removed at once by a moderator', async () => {
  const game = await gameWith('lobby: { type: flat }');
  const flags = ['--avatar-uploads', '--invite', 'sesame'];
  const first = await game.serve(...flags);
  const { token } = await joinAsAdmin(first, 'Mo');
  let ada = await join(first, { name: 'Ada' });
  const file = await vrmOf({ ...FREE, name: '<b>Boxy</b>\n/ban', references: ['x'.repeat(UPLOAD_PIECE_BYTES)] });
  expect((await upload(first, 'nobody', file)).status).toBe(401);
  const refusals = [
    await sendPiece(first, ada.token, file.subarray(0, 10), AVATAR_LIMITS.fileBytes + 1),
    await sendPiece(first, ada.token, file.subarray(0, 10), file.length),
    await upload(first, ada.token, Buffer.from('not a model')),
    await upload(first, ada.token, vrmOf({})),
  ];
  expect(refusals.map(({ message }) => message)).toEqual(
    [/over 24 MiB/, /Each piece but the last/, /^This avatar cannot be used: it is not a/, /its licence lets only/].map(
      (text) => expect.stringMatching(text),
    ),
  );
  const credit = '<b>Boxy</b> /ban, by Ada (https://vrm.dev/licenses/1.0/)';
  expect(await upload(first, ada.token, file)).toEqual({ status: 200, credit });
  await ada.ask('/outfit body upload', 'You have changed');
  await first.stop();

  const [backup, data] = [joinPath(game.folder, 'game.backup'), joinPath(game.folder, 'restored')];
  await command(game.data, 'backup', backup);
  await command(data, 'restore', backup);
  const server = await game.serve(...flags, '--data', data);
  const mo = await join(server, { token });
  ada = await join(server, { token: ada.token });
  await eventually(() => modelOf(mo, 'Ada')).toMatch(/^upload:avatar.vrm#/);
  const model = modelOf(mo, 'Ada');
  expect([await statusOfModel(server, model, token), await statusOfModel(server, model)]).toEqual([200, 403]);
  expect(await ada.ask('/avatar Ada', "Ada's avatar")).toBe(`Ada's avatar is ${credit}`);
  expect((await api(server, 'admin', undefined, token)).players[0]).toMatchObject({ name: 'Ada', avatar: credit });
  expect((await api(server, 'build', undefined, token)).pluginModels).toEqual([]);

  await ada.ask('/removeavatar Mo', 'You may not');
  await mo.ask('/removeavatar Ada Too square', "Ada's avatar was removed");
  expect(await statusOfModel(server, model, token)).toBe(404);
  await eventually(() => modelOf(mo, 'Ada')).toMatch(/^bundled:villager/);
  expect(ada.heard).toContain('A moderator removed your avatar: Too square');
  await mo.ask('/audit', 'Mo: remove avatar Ada <b>Boxy</b> /ban: Too square');
  await eventually(() => readdir(joinPath(data, 'uploads'))).toEqual([expect.stringMatching(/\.removed$/)]);
  await eventually(() => readdir(joinPath(data, 'avatar-cache'))).toEqual([]);
  expect((await upload(server, ada.token, vrmOf(FREE))).message).toContain('cannot upload another until');
  expect((await upload(server, token, file)).message).toContain('a moderator has removed it');
  const begin = () => sendPiece(server, token, file.subarray(0, UPLOAD_PIECE_BYTES), file.length);
  for (let i = 0; i < 9; i++) expect((await begin()).status).toBe(200);
  expect((await begin()).message).toContain('Wait two minutes');
});

test('a server takes none unless its host says so', async () => {
  const server = await (await gameWith('lobby: { type: flat }')).serve('--bare');
  const { token, bot } = await join(server, { name: 'Ada' });
  expect((await upload(server, token, vrmOf(FREE))).message).toContain('--avatar-uploads');
  const offered = new Promise((resolve) => bot.on('wardrobe', resolve));
  bot.dress();
  expect(await offered).toMatchObject({ mayUpload: false, outfit: {} });
});

describe.skipIf(!canRunCluster())('two nodes', () => {
  test('an avatar goes in by either, is served by both, is replaced, and is removed from both', async () => {
    const { home, other } = await startTwoNodes('--avatar-uploads');
    const [mo, ada] = [await join(other, { name: 'Mo' }), await join(other, { name: 'Ada' })];
    await api(other, 'account/admin-link', { secret: secretIn(home.adminLink!) }, mo.token);
    const statuses = (model) => Promise.all([home, other].map((node) => statusOfModel(node, model, mo.token)));
    expect((await upload(other, ada.token, vrmOf(FREE))).status).toBe(200);
    ada.bot.dress({ body: 'upload' });
    await eventually(() => modelOf(mo, 'Ada')).toMatch(/^upload:/);
    const before = modelOf(mo, 'Ada');
    await upload(home, ada.token, vrmOf({ ...FREE, name: 'Another' }));
    await eventually(() => modelOf(mo, 'Ada')).not.toBe(before);
    const model = modelOf(mo, 'Ada');
    expect([await statuses(before), await statuses(model)]).toEqual([
      [404, 404],
      [200, 200],
    ]);
    expect((await api(other, 'admin', { action: 'removeAvatar', name: 'Ada' }, mo.token)).status).toBe(200);
    await eventually(() => modelOf(mo, 'Ada')).not.toMatch(/^upload:/);
    expect(await statuses(model)).toEqual([404, 404]);
    const deleted = await fetch(`${other.url}/api/avatar`, {
      method: 'DELETE',
      headers: { [TOKEN_HEADER]: ada.token },
    });
    expect(deleted.status).toBe(200);
  });
});
