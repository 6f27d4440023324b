import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { State } from '../src/entity-state.ts';
import type { Shape } from '../src/fields.ts';
import { clientFrames, serverFrames } from '../src/frames.ts';
import { clientMessages, events, serverMessages } from '../src/messages.ts';
import { SnapshotReader } from '../src/snapshot-reader.ts';
import { elements, look } from '../src/ui.ts';

const read = (path: string) => readFileSync(new URL(`../${path}`, import.meta.url), 'utf8');
const hex = (bytes: Uint8Array) => Buffer.from(bytes).toString('hex');

function typeOf(shape: Shape): string {
  if (shape.kind === 'optional') return `${typeOf(shape.of)}?`;
  if (shape.kind === 'int') return shape.min < 0 ? 'int' : 'uint';
  return { float: 'float', bool: 'bool', text: 'string', bytes: 'bin', list: 'array', object: 'map', any: 'map' }[
    shape.kind
  ];
}

function outline(shape: Shape, indent = ''): string {
  if (shape.kind === 'optional' || shape.kind === 'list') return outline(shape.of, indent);
  if (shape.kind !== 'object') return '';
  return Object.entries(shape.of)
    .map(([key, of]) => `${indent}- \`${key}\` ${typeOf(of)}\n${outline(of, `${indent}  `)}`)
    .join('');
}

describe.each([
  { side: 'client', table: clientMessages, frames: clientFrames },
  { side: 'server', table: serverMessages, frames: serverFrames },
])('messages from the $side', ({ side, table, frames }) => {
  test('are exactly those of the spec', () => {
    const section = read('README.md').split(`## Messages from the ${side}`)[1].split('\n## ')[0];
    const rows = Object.entries(table).map(([type, { id, fields }]) => {
      const listed = Object.entries<Shape>(fields).map(([name, shape]) => `\`${name}\` ${typeOf(shape)}`);
      return `| ${id} | \`${type}\` | ${listed.join(', ')} |`;
    });
    expect(section.match(/^\| \d+ \|[^|]+\|[^|]+\|/gm)).toEqual(rows);
  });

  test('each have a golden vector, which decodes to it and encodes back', () => {
    const vectors = JSON.parse(read('vectors/messages.json')).filter(({ from }) => from === side);
    for (const vector of vectors) {
      const { messages } = frames.decode(Buffer.from(vector.hex, 'hex')) as { messages: never[] };
      const named = messages.map((message) =>
        Object.fromEntries(
          Object.entries(message).map(([name, value]) => [
            name,
            value instanceof Uint8Array ? hex(value) : (value ?? null),
          ]),
        ),
      );
      expect(named).toMatchObject(vector.messages);
      expect(hex(frames.encode(messages))).toBe(vector.hex);
    }
    expect(new Set(vectors.flatMap(({ messages }) => messages.map(({ type }) => type)))).toEqual(
      new Set(Object.keys(table)),
    );
  });
});

test.each(['stream', 'far-stream'])('the golden %s gives the states that it lists', (name) => {
  const reader = new SnapshotReader();
  const states = new Map<number, number[]>();
  for (const frame of JSON.parse(read(`vectors/${name}.json`))) {
    for (const message of (serverFrames.decode(Buffer.from(frame.hex, 'hex')) as { messages: any[] }).messages) {
      if (message.type === 'keyframe') {
        reader.restart(message);
        states.clear();
      } else if (message.type === 'despawn') {
        reader.forget(message.entityId);
        states.delete(message.entityId);
      } else if (message.type === 'snapshot') {
        reader.read(message, (id, _, state) =>
          states.set(id, [...state.subarray(0, 4), state[State.gait], state[State.warps], state[State.cell] >>> 0]),
        );
      } else if (message.type === 'origin') reader.moveOrigin(message);
      else if (message.type === 'orientations') reader.orient(message);
    }
    const orientationOf = (id) =>
      Object.values(reader.orientations.get(id) ?? {}).map((part) => Math.round(part * 2047));
    expect(reader.tick).toBe(frame.tick);
    expect(Object.fromEntries([...states].map(([id, state]) => [id, [...state, ...orientationOf(id)]]))).toEqual(
      frame.entities,
    );
  }
});

test('events.md lists the data of every event (renew it with `npx vitest run protocol -u`)', async () => {
  const sections = Object.entries<Shape>({ ...events }).map(([name, shape]) => `## ${name}\n\n${outline(shape)}`);
  const held = [
    '## The items of a row, a column or a section\n',
    `Each is a map with a \`type\`. For ${Object.keys(elements)
      .filter((type) => type in events)
      .join(
        ', ',
      )},\nit has the keys of that event but for \`id\` and \`corner\`. A client skips a type that it does not know.\n`,
    ...(['field', 'button'] as const).map(
      (type) => `### ${type}\n\n${outline({ kind: 'object', of: elements[type] })}`,
    ),
  ].join('\n');
  const intro = [
    '# Events',
    'The `data` of each `event` message, and the `look` of a `spawn`. `?` marks a key that may be nil or absent, and the keys\nunder an array are those of its items. This page is generated from `protocol/src/ui.ts`, which gives the ranges and\nmeanings.',
  ];
  await expect(
    [...intro.map((text) => `${text}\n`), ...sections, held, `## The look of a spawn\n\n${outline(look)}`].join('\n'),
  ).toMatchFileSnapshot('../events.md');
});
