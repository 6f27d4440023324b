import fc from 'fast-check';
import { expect, test } from 'vitest';
import { BitReader, BitWriter } from '../src/bits.ts';
import { readUpdate, State, STATE_LENGTH, writeUpdate } from '../src/entity-state.ts';
import { SnapshotReader } from '../src/snapshot-reader.ts';

const seeded = { seed: 1, numRuns: 200 };

test('numbers come back from their bits, also through a copy at any offset (seed 1)', () => {
  fc.assert(
    fc.property(
      fc.array(fc.integer({ min: -4_000_000, max: 4_000_000 }), { maxLength: 400, size: 'max' }),
      fc.integer({ min: 1, max: 7 }),
      (numbers, offset) => {
        const [source, copy] = [new BitWriter(), new BitWriter()];
        source.put(0, offset);
        for (const number of numbers) source.signed(number);
        copy.put(1, 1);
        copy.copy(source, offset, source.length);
        const reader = new BitReader(copy.bytes());
        expect([reader.bit(), ...numbers.map(() => reader.signed())]).toEqual([1, ...numbers]);
      },
    ),
    seeded,
  );
});

// The second start is where a coordinate wraps around on the wire.
test.each([0, 2 ** 31, -2.56e9])('a reader follows any sequence of states from %i exactly (seed 1)', (start) => {
  const step = fc.oneof(
    { weight: 5, arbitrary: fc.integer({ min: -20, max: 20 }) },
    { weight: 1, arbitrary: fc.integer({ min: -3e6, max: 3e6 }) },
  );
  const rarely = <T>(arbitrary: fc.Arbitrary<T>) =>
    fc.oneof({ weight: 5, arbitrary: fc.constant(undefined) }, { weight: 1, arbitrary });
  const change = fc.record({
    steps: fc.tuple(step, step, step),
    heading: fc.nat(255),
    gait: rarely(fc.nat(7)),
    cell: rarely(fc.constantFrom(0, 0xa9b40100 | 0)),
    warps: rarely(fc.nat(3)),
  });
  fc.assert(
    fc.property(fc.array(change, { maxLength: 30 }), (changes) => {
      const next = new Float64Array(STATE_LENGTH).fill(start, 0, 3);
      const [sent, received] = [Int32Array.from(next), Float64Array.from(next)];
      const out = new BitWriter();
      for (const { steps, ...fields } of changes) {
        steps.forEach((distance, axis) => (next[axis] += distance));
        for (const [name, value] of Object.entries(fields)) if (value !== undefined) next[State[name]] = value;
        out.reset();
        writeUpdate(out, sent, 0, Int32Array.from(next));
        readUpdate(new BitReader(out.bytes()), received, [start, start, start]);
        expect(Int32Array.from(received)).toEqual(sent);
        for (const at of Object.values(State)) expect(received[at]).toBe(next[at]);
      }
    }),
    seeded,
  );
});

test('standing still, or going on as before, takes one bit', () => {
  const [state, next] = [new Int32Array(STATE_LENGTH), new Int32Array(STATE_LENGTH)];
  const lengths = [0, 7, 14, 21].map((x) => {
    const out = new BitWriter();
    next[State.x] = x;
    writeUpdate(out, state, 0, next);
    return out.length;
  });
  expect(lengths).toEqual([1, 12, 1, 1]);
});

test('a snapshot that promises more than it holds is refused', () => {
  expect(() =>
    new SnapshotReader().read(
      { type: 'snapshot', tick: 1, ack: 0, bits: Uint8Array.of(0, 0, 0xff, 0xff, 0xff) },
      () => {},
    ),
  ).toThrow(RangeError);
});

test('four numbers written or read together have the bits of four that are not, at any offset (seed 1)', () => {
  const number = fc.oneof(fc.integer({ min: -3, max: 3 }), fc.integer({ min: -20, max: 20 }), fc.nat(4_000_000));
  fc.assert(
    fc.property(fc.tuple(number, number, number, number), fc.integer({ min: 2, max: 9 }), (four, offset) => {
      const [together, apart] = [new BitWriter(), new BitWriter()];
      together.putWithFourSigned(2, offset, ...four);
      apart.put(2, offset);
      for (const value of four) apart.signed(value);
      expect(together.bytes()).toEqual(apart.bytes());

      const sums = Float64Array.of(7, 7, 7, 7, 7);
      const read = (bytes) => {
        const reader = new BitReader(bytes);
        reader.get(offset);
        reader.addSigned(sums, 1, 4);
        return reader.position;
      };
      expect(read(apart.bytes())).toBe(apart.length);
      expect([...sums]).toEqual([7, ...four.map((value) => 7 + value)]);
      expect(() => read(apart.bytes().subarray(0, -1))).toThrow(RangeError);
    }),
    { ...seeded, numRuns: 2000 },
  );
});
