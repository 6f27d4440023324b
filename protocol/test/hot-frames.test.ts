import fc from 'fast-check';
import { pack, unpack } from 'msgpackr';
import { expect, test } from 'vitest';
import { clientFrames, serverFrames } from '../src/frames.ts';
import { readInputs } from '../src/hot-frames.ts';
import { clientMessages } from '../src/messages.ts';
import { messagesOf } from './arbitraries.ts';

test('a frame of inputs, whole, cut or with a byte changed, is read by hand only as the table would read it (seed 1)', () => {
  const inputs = fc.array(messagesOf('input', clientMessages.input), { minLength: 1, maxLength: 3 });
  fc.assert(
    fc.property(inputs, fc.nat(), fc.nat(255), (messages, place, byte) => {
      const frame = Uint8Array.from(clientFrames.encode(messages));
      const at = place % frame.length;
      expect(readInputs(frame)).toEqual(messages);
      expect(readInputs(frame.subarray(0, at))).toBeUndefined();
      frame[at] = byte;
      const read = readInputs(frame);
      // With another message in it, a frame goes the slow way.
      if (read)
        expect(clientFrames.decode(pack([...unpack(frame), [clientMessages.entered.id]]))).toEqual({
          ok: true,
          messages: [...read, { type: 'entered' }],
        });
    }),
    { seed: 1, numRuns: 1000 },
  );
});

test('frames written by hand are msgpack at every size, and stay as they are', () => {
  const sizes = [0, 15, 16, 127, 128, 255, 256, 65_535, 65_536];
  const frames = sizes.map((size) =>
    serverFrames.encode([
      { type: 'snapshot', tick: 127, ack: 0, bits: new Uint8Array(size).fill(7) },
      ...Array.from({ length: size }, () => ({ type: 'despawn' as const, entityId: size })),
      { type: 'despawn', entityId: 2 ** 32 - 1 },
    ]),
  );
  sizes.forEach((size, i) => {
    const despawns = Array.from({ length: size }, () => [4, size]);
    expect(pack([[1, 127, 0, Buffer.alloc(size, 7)], ...despawns, [4, 2 ** 32 - 1]]).equals(frames[i])).toBe(true);
  });
});
