import { randomBytes } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { terrainAt } from '@portalspace/mover';
import { modelFilePath } from '@portalspace/protocol';
import { outdoorCellAt } from '@portalspace/space';
import { connect } from 'portalspace/client';
import { describe, expect, onTestFinished, test } from 'vitest';
import { api, command, eventually, join, knock, secretIn, verdictOn } from '../accounts/support.ts';
import { dab, place, thing } from '../build/support.ts';
import { METRICS_TOKEN } from '../hosting/support.ts';
import { canRunCluster } from '../support/cluster.ts';
import { ask, CRATE, from, startTwoNodes, statusOfRawPath } from './support.ts';

const seenBy = (bot, name: string) => [...bot.entities.values()].find((entity) => entity.name === name);

describe.skipIf(!canRunCluster())('two nodes', () => {
  test('accounts, invites, bans and limits hold on every node, and outlast the home node', async () => {
    const { home, other, startNode, flags, data } = await startTwoNodes('--max-connections-per-address', '8');
    const { invite } = home;
    expect([other.invite, secretIn(other.adminLink!)]).toEqual([invite, secretIn(home.adminLink!)]);
    expect(await verdictOn(other, { name: 'Ada' })).toBe('invite_required');

    const rivals = await Promise.all(
      [home, other, home, other].map((node) => knock(node, { name: 'Twin', invite }, from('203.0.113.1'))),
    );
    expect(rivals.map(({ verdict }) => String(verdict)).toSorted()).toEqual([
      ...Array(3).fill('name_taken'),
      'welcome',
    ]);
    const crowd = await Promise.all(
      Array.from({ length: 12 }, (_, at) => knock(at % 2 ? home : other, { invite }, from('203.0.113.2'))),
    );
    expect(crowd.filter(({ verdict }) => verdict === 'address_full')).toHaveLength(4);

    const [ada, bea] = [await join(other, { name: 'Ada' }), await join(home, { name: 'Bea' })];
    expect((await ask(other, 'assets/map/overview', bea.token)).status).toBe(200);
    expect(await api(other, 'account/password', { password: 'a long password' }, ada.token)).toEqual({ status: 200 });
    const guesses = [];
    for (let at = 0; at < 31; at++) {
      const init = { method: 'POST', body: '{"secret":"no"}' };
      const headers = { 'content-type': 'application/json', ...from('203.0.113.3') };
      guesses.push(
        (await ask(at % 2 ? home : other, 'api/account/sign-in-link', undefined, { ...init, headers })).status,
      );
    }
    expect(guesses).toEqual([...Array(30).fill(403), 429]);
    const cal = await knock(other, { name: 'Cal', invite }, from('198.51.99.7'));

    // All that follows happens at the new home node, and at one that has only ever had a copy.
    await home.stop('SIGKILL');
    expect(await api(other, 'account', undefined, ada.token)).toMatchObject({ status: expect.toBeOneOf([200, 503]) });
    const third = await startNode();
    expect([third.invite, secretIn(third.adminLink!)]).toEqual([invite, secretIn(home.adminLink!)]);
    const claim = { secret: secretIn(home.adminLink!) };
    expect(await api(third, 'account/admin-link', claim, ada.token)).toEqual({ status: 200 });
    await eventually(() => ada.heard).toContain('Your role is now admin.');
    expect(await verdictOn(third, { name: 'ADA', invite })).toBe('name_taken');
    expect(await api(third, 'account/sign-in', { name: 'Ada', password: 'a long password' })).toMatchObject({
      status: 200,
    });

    await ada.ask('/spectators', 'Spectator ');
    await ada.ask('/banip Cal', 'is banned with their address');
    expect(await cal.ended).toBe('banned');
    expect((await knock(third, { name: 'Cal2', invite }, from('198.51.99.7'))).verdict).toBe('banned');

    const link = await ada.ask('/invite', '?invite=');
    const watcher = await knock(third, { invite: link }, from('203.0.113.4'));
    const dee = await join(third, { name: 'Dee', invite: link });
    await command(data, 'invite', 'revoke', link, ...flags);
    expect(await watcher.ended).toBe('bad_invite');
    expect(await verdictOn(third, { name: 'Eve', invite: link })).toBe('bad_invite');
    expect(await api(other, 'account/sign-out', {}, dee.token)).toEqual({ status: 200 });
    expect(await dee.ended).toMatchObject({ code: 'signed_out' });

    const again = await join(third, { token: bea.token });
    await command(data, 'user', 'grant', 'Bea', 'moderator', ...flags);
    await eventually(() => again.heard).toContain('Your role is now moderator.');
    await again.ask('/audit', 'Ada: ban Cal');
  });

  test('staff, builders and plugins reach a world on any node through any node', async () => {
    const { home, other, flags, data } = await startTwoNodes();
    const nodes = [home, other];
    const [ada, bea] = [await join(home, { name: 'Ada' }), await join(other, { name: 'Bea' })];
    await api(other, 'account/admin-link', { secret: secretIn(other.adminLink!) }, ada.token);
    const overview = () => api(other, 'admin', undefined, ada.token);
    /** Opens instances until the player is in one that runs on a node of the kind wanted. */
    async function goToArena({ bot }, isHome: boolean) {
      for (;;) {
        const before = bot.world.id;
        bot.say('/go arena');
        await eventually(() => bot.world.id).not.toBe(before);
        const find = async () => (await overview()).worlds.find(({ id }) => id === bot.world.id);
        await eventually(find).toBeDefined();
        const { node } = await find();
        if ((await overview()).nodes.find(({ name }) => name === node).isHome === isHome) return bot.world.id;
      }
    }
    const far = await goToArena(ada, false);
    await eventually(() => seenBy(ada.bot, 'Crate')?.model).toContain('#');
    const model = `assets/${seenBy(ada.bot, 'Crate').model.split('#')[1]}/${modelFilePath('model')}`;
    const bytes = randomBytes(900_000);
    for (const node of nodes) {
      expect([(await ask(node, model, ada.token)).status, (await ask(node, model)).status]).toEqual([200, 403]);
      expect((await ask(node, `assets/0123456789abcdef/${modelFilePath('model')}`, ada.token)).status).toBe(404);
      expect(await statusOfRawPath(node, '/assets/sounds/..\\..\\api\\admin', ada.token)).toBe(404);
      const path = `plugins/far/thrice?world=${encodeURIComponent(far)}`;
      const thrice = await ask(node, path, undefined, { method: 'POST', body: bytes });
      expect([thrice.status, thrice.headers.get('x-asked')]).toEqual([201, `${node.url}/${path}`]);
      expect(Buffer.from(await thrice.arrayBuffer()).equals(Buffer.concat([bytes, bytes, bytes]))).toBe(true);
      expect(await (await ask(node, 'plugins/guide/here', ada.token)).text()).toBe('lobby');
      expect((await ask(node, 'plugins/guide/here')).status).toBe(403);
      expect((await ask(node, 'plugins/guide/nowhere', ada.token)).status).toBe(404);
      expect((await (await ask(node, 'assets/map/now', bea.token, { world: far })).json()).players).toMatchObject([
        { name: 'Ada' },
      ]);
      expect((await ask(node, 'api/inspect/profile', ada.token)).status).toBe(200);
      expect(await node.status()).toMatchObject({
        players: 2,
        worlds: expect.arrayContaining([{ id: far, players: 1, entities: 3 }]),
      });
    }
    const push = async () => (await ask(home, 'plugins/far/push', ada.token, { method: 'POST' })).json();
    const stream = (await ask(home, 'plugins/far/stream', ada.token))
      .body!.pipeThrough(new TextDecoderStream())
      .getReader();
    expect((await stream.read()).value).toBe('first');
    await push();
    expect((await stream.read()).value).toBe('second');
    await stream.cancel();
    await eventually(push).toEqual({ isHeard: false });

    await goToArena(bea, true);
    await ada.ask('/mute Bea', 'is muted');
    await bea.ask('hello', 'nobody heard that');
    await ada.ask('/whois Bea', `is in ${bea.bot.world.id}`);
    const { nodes: shown, players } = await overview();
    expect(shown).toMatchObject([{ state: 'serving', edges: 0 }, { state: 'serving' }]);
    expect(players.map(({ node }) => node).toSorted()).toEqual(shown.map(({ name }) => name).toSorted());
    const metrics = await ask(other, 'metrics', undefined, { headers: { authorization: `Bearer ${METRICS_TOKEN}` } });
    expect(await metrics.text()).toMatch(/^portalspace_cluster_nodes\{node=".+"\} 2$/m);

    const crate = await readFile(CRATE);
    let receipt;
    for (const [at, node] of nodes.entries()) {
      const headers = { 'content-type': 'application/octet-stream' };
      const body = crate.subarray(5000 * at, 5000 * (at + 1));
      const path = `api/build/uploads?name=box.glb&size=${crate.length}&offset=${5000 * at}`;
      receipt = await (await ask(node, path, ada.token, { method: 'PUT', headers, body })).json();
    }
    const position = { x: 5003, y: 5005, cell: outdoorCellAt(5003, 5005) };
    const box = thing('Box', { position, traits: { model: receipt.model, name: 'Box' } });
    const sees = (name: string) => [ada, bea].map(({ bot }) => seenBy(bot, name) !== undefined);
    expect(
      await api(home, 'build', place(undefined, { ...box, archetype: 'nonesuch', traits: {} }), ada.token),
    ).toMatchObject({
      status: 400,
    });
    expect(await api(home, 'build', place(undefined, box), ada.token)).toMatchObject({ status: 200 });
    await eventually(() => sees('Box')).toEqual([true, true]);
    await api(other, 'build', { type: 'undo' }, ada.token);
    await eventually(() => sees('Box')).toEqual([false, false]);
    expect(await api(home, 'build', undefined, ada.token)).toMatchObject({ history: { redo: 'Place Box' } });

    const walker = await connect(other.link, { name: 'Cal' });
    onTestFinished(() => walker.close());
    walker.say('/go town');
    const spot = { x: 32568, y: 34632 };
    const height = () => (walker.world === 'town' ? terrainAt((walker as any).space, spot.x, spot.y)?.z : undefined);
    await eventually(height).toBeDefined();
    const level = height()!;
    const raise = dab(spot, { tool: 'raise', meters: 60 }, { radius: 0 });
    const init = { method: 'POST', world: 'town', headers: { 'content-type': 'application/json' } };
    expect((await ask(other, 'api/build', ada.token, { ...init, body: JSON.stringify(raise) })).status).toBe(200);
    await eventually(height).toBeGreaterThan(level + 50);

    await ada.ask('/ban Bea', 'is banned');
    expect(await bea.ended).toMatchObject({ code: 'banned' });
    await home.stop('SIGKILL');
    const back = await join(other, { token: ada.token });
    expect(await verdictOn(other, { token: bea.token })).toBe('banned');
    if (back.bot.world.id !== far) back.bot.say('/go arena');
    await eventually(() => seenBy(back.bot, 'Crate')).toBeDefined();
    await eventually(() => api(other, 'build', { type: 'redo' }, ada.token)).toMatchObject({ status: 200 });
    await eventually(() => seenBy(back.bot, 'Box')?.model).toMatch(/^upload:box.glb#/);
    expect(await command(data, 'user', 'list', ...flags)).toContain('Bea');
  });
});
