import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { DiskFiles, ManualWatcher, nodeScripting, PluginFolder } from '@portalspace/loader';
import { Runtime, type RuntimeOptions } from '@portalspace/runtime';
import { expect, onTestFinished } from 'vitest';
import { terrainOf } from '../navigation/support.ts';
import { scratchFolder } from '../support/fixture.ts';
import { model } from './support.ts';

export function createRuntime(options: Partial<RuntimeOptions> = { terrain: terrainOf() }) {
  const [said, errors]: string[][] = [[], []];
  const info = (_fields: object, message: string) => message.startsWith('Plugin ') || said.push(message);
  const log = { debug: info, info, warn: info, error: (_fields: object, message: string) => void errors.push(message) };
  const watcher = new ManualWatcher();
  const [scripting, files] = [nodeScripting(), new DiskFiles({ watch: watcher.watch })];
  const runtime = new Runtime({ seed: 1, spawn: { x: 0, y: 0 }, log, scripting, files, ...options });
  onTestFinished(() => runtime.close());
  async function seat(name: string) {
    const identity = { key: name, name, model, role: 'player', can: () => false } as const;
    const joined = await runtime.join(identity, { send() {}, close() {} });
    return joined.ok ? joined.value : expect.fail(joined.code);
  }
  return { runtime, watcher, said, errors, seat };
}

export const source = (name: string, body: string, top = '') =>
  `import { definePlugin } from 'portalspace'; ${top}\nexport default definePlugin({ name: '${name}', apiVersion: 1, setup(ctx) {\n${body}\n} });\n`;

export async function startFolder() {
  const root = await scratchFolder('my plügins');
  const host = createRuntime();
  const folder = new PluginFolder(root);
  await host.runtime.start();
  /** Writes these files, or deletes those without a content, and resolves with what plugins then log. */
  async function save(files: Record<string, string | Uint8Array | undefined>) {
    for (const [name, content] of Object.entries(files)) {
      mkdirSync(dirname(join(root, name)), { recursive: true });
      if (content === undefined) rmSync(join(root, name), { recursive: true });
      else writeFileSync(join(root, name), content);
    }
    host.watcher.look();
    await host.runtime.plugins.offer(await folder.load());
    host.runtime.tick();
    return host.said.splice(0);
  }
  const running = () => host.runtime.plugins.status.flatMap((status) => (status.running ? status.name : []));
  return { ...host, root, save, running };
}
