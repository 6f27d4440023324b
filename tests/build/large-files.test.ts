import { formatEdits, importEdits } from '@portalspace/edits';
import { createRandom } from '@portalspace/space';
import { expect, test } from 'vitest';
import { parse, stringify } from 'yaml';
import { readYaml } from '../../packages/hosting/edits/src/large-yaml.ts';
import { openSite, outdoors, thing, TOWN } from './support.ts';

const TEXTS = ['', '-', ',', 'yes', 'a: b', 'two\nlines\n', '# no comment', 'é😀', '[x]', '0x10', 'long '.repeat(30)];
const STYLES = {
  blocks: (value) => stringify(value),
  'unindented lists': (value) => stringify(value, { indentSeq: false }),
  comments: (value) => stringify(value).replace(/^( *)- /gm, '$1# - a, b\n\n$1- '),
  brackets: (value) => stringify(value, { collectionStyle: 'flow' }),
  JSON: (value) => JSON.stringify(value, undefined, 1),
  'one line': (value) => JSON.stringify(value),
  'YAML 1.1': (value) => `%YAML 1.1\n---\n${stringify(value)}`,
};

test.each(Object.keys(STYLES))('long lists are read as the yaml package reads them (%s)', (style) => {
  const random = createRandom(style.length);
  const below = (count) => Math.floor(random() * count);
  const shared = Array.from({ length: 20 }, (_, id) => ({ id }));
  function make(depth) {
    const kind = below(depth > 2 ? 3 : 5);
    if (kind === 3) return Array.from({ length: below(4) }, () => make(depth + 1));
    if (kind === 4) return { a: make(depth + 1), b: below(20) ? make(depth + 1) : shared[below(20)] };
    return [TEXTS[below(TEXTS.length)], below(1000), null][kind];
  }
  const long = () => Array.from({ length: 500 }, () => make(0));
  const text = STYLES[style]({ lists: [{ first: long() }, { second: long() }, make(0), long()], last: long() });
  expect(readYaml(text).content).toEqual(parse(text));
});

const placements = Array.from({ length: 300 }, (_, i) => thing(`n${1000 + i}`, { position: outdoors(32543, 34655) }));
const ground = Array.from({ length: 64 }, (_, i) => ({ vertex: [i >> 3, i & 7], height: i, road: i & 3 }));
const CONTENT = {
  format: 'portalspace-edits',
  version: 1,
  landblocks: [
    { landblock: TOWN - 1, ground: structuredClone(ground) },
    { landblock: TOWN, ground, placements },
    { landblock: TOWN + 1, removed: ['ace:1'] },
  ],
};

test.each(['blocks', 'JSON'])('a fault deep in a long file is named with its line (%s)', async (style) => {
  const { world, rows } = await openSite();
  const text = STYLES[style](CONTENT);
  const spoilt = (from, to) => {
    const at = text.indexOf(from, text.indexOf('built:n1200'));
    const bad = text.slice(0, at) + to + text.slice(at + from.length);
    return [importEdits(world, { name: 'f', text: bad }), `f:${text.slice(0, at).split('\n').length}: `] as const;
  };
  for (const [from, to, why] of [
    ['34655', 'true', 'y: expected number'],
    ['34655', '@', 'Plain value cannot start'],
  ]) {
    const [importing, line] = spoilt(from, to);
    await expect(importing).rejects.toThrow(line + why);
  }
  expect(rows.size).toBe(0);
  expect(await importEdits(world, { name: 'f', text })).toEqual({ added: 557, changed: 0, removed: 0 });
  expect(parse(formatEdits(world.edits))).toEqual(CONTENT);
});

test('an import that would pass a limit together with what is there changes nothing', async () => {
  const { world, rows } = await openSite();
  const fileOf = (prefix) => {
    const removed = Array.from({ length: 600 }, (_, i) => `${prefix}:${i}`);
    return { name: 'f', text: stringify({ ...CONTENT, landblocks: [{ landblock: TOWN, ground, removed }] }) };
  };
  await importEdits(world, fileOf('a'));
  const [saved, exported] = [new Map(rows), formatEdits(world.edits)];
  await expect(importEdits(world, fileOf('b'))).rejects.toThrow('may have 1000 edited placements');
  expect([rows, formatEdits(world.edits)]).toEqual([saved, exported]);
  expect(await importEdits(world, fileOf('b'), { replace: true })).toEqual({ added: 600, changed: 0, removed: 600 });
});
