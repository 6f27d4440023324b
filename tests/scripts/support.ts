import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Plugin } from 'portalspace';
import type { TestWorldOptions } from 'portalspace/testing';
import { findFennel } from '@portalspace/loader';
import { writeFiles } from '../carts/support.ts';
import { scratchFolder } from '../support/fixture.ts';
import { startWorld } from '../plugins/support.ts';

const SUPPLIED = new URL('../../../shared/outside-data/fennel/fennel.lua', import.meta.url);
/** The source of Fennel's compiler, if this machine has one. */
export const FENNEL = existsSync(SUPPLIED) ? readFileSync(SUPPLIED, 'utf8') : await findFennel(undefined);

/** A plugin whose `body` starts on line 2. */
export const lua = (name: string, body: string, more = '') =>
  `return { name = "${name}", apiVersion = 1, ${more} setup = function(ctx)\n${body}\nend }\n`;

/** A world with these scripts, in which Ada is. `said` takes what has been logged since it was last called. */
export async function startScripts(
  files: Record<string, string>,
  { plugins = [], ...options }: Omit<TestWorldOptions, 'plugins'> & { plugins?: Plugin[] } = {},
) {
  const root = await scratchFolder('my plügins');
  await writeFiles(root, files);
  const scripts = Object.keys(files).filter((name) => /^(?!fennel\.lua)(?:[^/]+|[^/]+\/main)\.(?:lua|fnl)$/.test(name));
  const world = await startWorld([...plugins, ...scripts.map((name) => join(root, name))] as Plugin[], options);
  const ada = await world.join('Ada');
  let read = 0;
  function said() {
    const lines = world.logs.slice(read, (read = world.logs.length));
    return lines
      .filter(({ level, message }) => level === 'error' || !message.startsWith('Plugin '))
      .map(({ message }) => message);
  }
  async function type(line: string, ticks = 1) {
    ada.say(line);
    await world.tick(ticks);
    return said();
  }
  return { world, ada, root, said, type };
}

/** What a script logs when Ada runs its command, whose body starts on line 2 and has `player`. */
export async function outputOf(body: string, options?: Parameters<typeof startScripts>[1], ticks = 1) {
  const source = `return { name = "s", apiVersion = 1, setup = function(ctx) ctx.commands.add("go", { help = "", run = function(call) local player, ps = call.player, require("portalspace")\n${body}\nend }) end }`;
  const { type } = await startScripts({ 's.lua': source }, options);
  return type('/go', ticks);
}
