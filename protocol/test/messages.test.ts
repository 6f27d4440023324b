import fc from 'fast-check';
import { pack } from 'msgpackr';
import { describe, expect, test } from 'vitest';
import { accepts } from '../src/fields.ts';
import { clientFrames, serverFrames } from '../src/frames.ts';
import { completeIntent, packIntent, unpackIntent } from '../src/inputs.ts';
import { clientMessages, events, PROTOCOL_VERSION, serverMessages } from '../src/messages.ts';
import { messagesOf, valuesOf } from './arbitraries.ts';

const seeded = { seed: 1, numRuns: 60 };
/** Nil and absent are the same on the wire, and so are the kinds of byte array. */
const plain = (value: unknown) =>
  JSON.parse(
    JSON.stringify(value, function (key, item) {
      return this[key] instanceof Uint8Array ? [...this[key]] : (item ?? undefined);
    }),
  );

describe.each([
  { side: 'client', table: clientMessages, frames: clientFrames },
  { side: 'server', table: serverMessages, frames: serverFrames },
])('$side messages', ({ table, frames }) => {
  test.each(Object.entries(table))('%s survives a round trip (seed 1)', (type, row) => {
    fc.assert(
      fc.property(fc.array(messagesOf(type, row), { minLength: 1, maxLength: 3 }), (messages) => {
        expect(plain(frames.decode(frames.encode(messages as never)))).toEqual(plain({ ok: true, messages }));
      }),
      seeded,
    );
  });

  test('have ids of their own', () => {
    expect(new Set(Object.values(table).map(({ id }) => id)).size).toBe(Object.keys(table).length);
  });
});

test.each(Object.entries(events))('the %s event is still acceptable after a round trip (seed 1)', (name, shape) => {
  fc.assert(
    fc.property(valuesOf(shape), (data) => {
      const decoded = serverFrames.decode(serverFrames.encode([{ type: 'event', name, data }]));
      expect(plain(decoded)).toEqual(plain({ ok: true, messages: [{ type: 'event', name, data }] }));
      expect(
        decoded.ok && decoded.messages[0].type === 'event' && accepts<unknown>(shape, decoded.messages[0].data),
      ).toBe(true);
    }),
    seeded,
  );
});

test('a client skips messages and fields that it does not know', () => {
  expect(
    serverFrames.decode(
      pack([
        [99, 'new'],
        [serverMessages.despawn.id, 7, 'newer'],
      ]),
    ),
  ).toEqual({ ok: true, messages: [{ type: 'despawn', entityId: 7 }] });
});

test('another version is named as such, whatever else its hello holds', () => {
  expect(clientFrames.decode(pack([[0, PROTOCOL_VERSION + 1, 42]]))).toMatchObject({
    ok: false,
    code: 'wrong_version',
  });
});

const nested = (depth: number): unknown => (depth === 0 ? 0 : [nested(depth - 1)]);

test.each([
  ['an empty frame', new Uint8Array()],
  ['no messages', pack([])],
  ['a map', pack({ type: 'input' })],
  ['an unknown id', pack([[99]])],
  ['an id that is a name of Object', pack([['toString']])],
  ['a missing field', pack([[1, 1, 0, 0]])],
  ['a speed beyond full', pack([[1, 1, 101, 0, 0, 0, 0, 0]])],
  ['NaN', pack([[4, NaN, 0, 0, 0]])],
  ['a 64-bit integer', pack([[3, 2n ** 60n]])],
  ['a line that is too long', pack([[2, 'a'.repeat(501)]])],
  ['an extension type', pack([[3, 1, new Date(0)]])],
  ['the byte that msgpack never uses', Uint8Array.of(0x91, 0x93, 3, 1, 0xc1)],
  ['deep nesting', pack([[3, 1, nested(7)]])],
  ['a length past the end', Uint8Array.of(0xdd, 0xff, 0xff, 0xff, 0xff)],
  ['bytes after the end', Uint8Array.of(0x91, 0x92, 3, 1, 0)],
])('the server refuses %s', (_, frame) => {
  expect(clientFrames.decode(frame)).toMatchObject({ ok: false, code: 'malformed' });
});

test('any finite intent packs into a valid input, close to what was asked (seed 1)', () => {
  const finite = fc.double({ min: -1e6, max: 1e6, noNaN: true });
  fc.assert(
    fc.property(finite, finite, (forward, heading) => {
      const packed = packIntent(completeIntent({ forward, heading }, 0));
      expect(
        clientFrames.decode(clientFrames.encode([{ type: 'input', sequence: 1, ...packed, seenTick: 0, delay: 0 }])).ok,
      ).toBe(true);
      expect(Math.abs(unpackIntent(packed).forward - Math.max(-1, Math.min(1, forward)))).toBeLessThan(0.0051);
      expect(Math.cos(((unpackIntent(packed).heading - heading) * Math.PI) / 180)).toBeCloseTo(1, 6);
    }),
    seeded,
  );
  expect(() => completeIntent({ heading: NaN }, 0)).toThrow('heading must be a finite number');
});
