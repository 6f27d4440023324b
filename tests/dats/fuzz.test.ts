// Damages the fixture at random. `npm run fuzz` does the same for much longer; FUZZ_SEED picks another sequence.
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import {
  accessBytes,
  DatError,
  decodePixels,
  openDat,
  parseRecord,
  type RecordType,
  recordTypeOf,
  REGION_ID,
  writeRecord,
} from '@portalspace/dat';
import { createRecords, loadLandblock, memorySource } from '@portalspace/dats';
import { expect, test } from 'vitest';
import { FIXTURE, fixtureRecords } from '../support/fixture.ts';
import { createDice, FUZZ_SCALE, FUZZ_SEED, FUZZ_TIMEOUT_MS } from '../support/fuzz.ts';

const AWKWARD_WORDS = [0, 1, 62, 0x400, 0xffff, 0x10000, 0x7fffffff, 0x80000000, 0x7fc00000, 0xcdcdcdcd, 0xffffffff];

const dats = { portal: await fixtureRecords('portal'), cell: await fixtureRecords('cell') };

function createDamager() {
  const { below, pick } = createDice();

  /** A copy with a few words overwritten, by awkward values or by other words of its own. */
  function damage(original: Uint8Array, hits: number, step = 1) {
    const bytes = Buffer.from(original);
    const somewhere = () => step * below((bytes.length - 3) / step);
    for (let hit = 0; hit < hits; hit++) {
      const word = pick([pick(AWKWARD_WORDS), below(2 ** 32), bytes.readUInt32LE(somewhere())]);
      bytes.writeUInt32LE(word, somewhere());
    }
    return bytes;
  }
  return { below, pick, damage };
}

/** Damage may be refused, in one way only. */
async function unlessRefused<T>(attempt: () => T) {
  try {
    return await attempt();
  } catch (error) {
    if (error instanceof DatError) return undefined;
    throw error;
  }
}

test(
  `a damaged record is refused, or read and written within its own size (seed ${FUZZ_SEED})`,
  { timeout: FUZZ_TIMEOUT_MS },
  async () => {
    const { below, pick, damage } = createDamager();
    const samples = new Map<RecordType, Uint8Array[]>();
    for (const dat of ['portal', 'cell'] as const) {
      for (const [id, bytes] of dats[dat]) {
        const type = recordTypeOf(dat, id);
        if (type) samples.set(type, [...(samples.get(type) ?? []).slice(0, 200), bytes]);
      }
    }
    const palette = { id: 0, colors: Array.from({ length: 2048 }, () => 0) };
    const outcomes = new Set<boolean>();
    for (let run = 0; run < 3000 * FUZZ_SCALE; run++) {
      const [type, originals] = pick([...samples]);
      const damaged = damage(pick(originals), 1 + below(3));
      const bytes = run % 8 === 0 ? damaged.subarray(0, below(damaged.length)) : damaged;
      const record = await unlessRefused(() => parseRecord(type, bytes));
      outcomes.add(record !== undefined);
      if (record) expect(writeRecord(type, record).length).toBeLessThanOrEqual(bytes.length);
      const pixels = record && 'format' in record && (await unlessRefused(() => decodePixels(record, { palette })));
      if (pixels) expect(pixels.rgba.length).toBeLessThanOrEqual(8 * bytes.length);
    }
    expect(outcomes.size).toBe(2);
  },
);

test.each([
  ['compressed.dat', 4, 100],
  ['client_portal.dat', 256, 30],
  ['client_cell_1.dat', 64, 10],
])(
  `a damaged %s lists and reads within its own size (seed ${FUZZ_SEED})`,
  { timeout: FUZZ_TIMEOUT_MS },
  async (name, step, runs) => {
    const { damage } = createDamager();
    const original = await readFile(join(FIXTURE, name));
    let largest = 0;
    for (let run = 0; run < runs * FUZZ_SCALE; run++) {
      const dat = await unlessRefused(() => openDat(accessBytes(damage(original, 40, run % 2 ? step : 4))));
      for await (const entry of dat?.entries(0, 0xffffffff, () => {}) ?? []) {
        await unlessRefused(() => dat!.find(entry.id));
        largest = Math.max(largest, (await unlessRefused(() => dat!.read(entry)))?.length ?? 0);
      }
    }
    expect(largest).toBeGreaterThan(0);
    expect(largest).toBeLessThanOrEqual(2 * original.length);
  },
);

test(
  `a landblock of damaged records loads, with everything at a finite place (seed ${FUZZ_SEED})`,
  { timeout: FUZZ_TIMEOUT_MS },
  async () => {
    const { damage, below } = createDamager();
    for (let run = 0; run < 40 * FUZZ_SCALE; run++) {
      const read = async (dat: 'portal' | 'cell', id: number) => {
        const bytes = await memorySource(dats).read(dat, id);
        return bytes && damage(bytes, below(3), 4);
      };
      const records = createRecords({ read });
      const region = (await records.get('Region', REGION_ID)) ?? parseRecord('Region', dats.portal.get(REGION_ID)!);
      const { terrain, objects, buildings, scenery, cells } = await loadLandblock(records, region, 0xa9b4);
      const placed = [...objects, ...buildings, ...scenery, ...cells, ...cells.flatMap((cell) => cell.objects)];
      const numbers = [
        ...(terrain?.heights ?? []),
        ...placed.flatMap(({ origin, rotation }) => [...origin, ...Object.values(rotation)]),
        ...cells.flatMap(({ openings }) => openings.flatMap(({ corners }) => corners.flat())),
      ];
      expect(numbers.filter((value) => !Number.isFinite(value))).toEqual([]);
    }
  },
);
