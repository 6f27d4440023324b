import { openEntry } from '@portalspace/catalog/node';
import { layGroundEdits } from '@portalspace/dats';
import { BuiltWorld, EditSet, faultsOf, orderSchema, Workshop } from '@portalspace/edits';
import { outdoorCellAt } from '@portalspace/space';
import { onTestFinished } from 'vitest';
import { foundationOf } from '../../apps/server/src/serve/served-world.ts';
import { FIXTURE } from '../support/fixture.ts';

export const [ADA, BOB] = ['Ada', 'Bob'].map((name) => ({ id: name.toLowerCase(), name }));
/** In the fixture: the landblock of the green, and the vertex where it meets three others. */
export const TOWN = 0xa9b4;
export const CORNER = { x: 0xa9 * 192, y: 0xb4 * 192 };

export const outdoors = (x: number, y: number, more = {}) => ({ x, y, cell: outdoorCellAt(x, y), ...more });

export const thing = (name: string, more = {}) => ({
  key: `built:${name}`,
  archetype: 'prop',
  position: outdoors(32543, 34655),
  traits: { model: 'bundled:chest', name },
  ...more,
});

export const place = (before, after) => ({ type: 'place', changes: [{ before, after }] });
export const dab = ({ x, y }, brush, more = {}) => ({ type: 'dab', stroke: 'one', x, y, radius: 48, brush, ...more });

/** The edits of a world on the fixture, with no server. `rows` is what it saves, and `reopen` starts again on them. */
export async function openSite({
  imported = [] as any[],
  rows = new Map<string, string>(),
  dats = FIXTURE,
  entry = { type: 'dats', folder: dats } as any,
} = {}) {
  const opened = await openEntry(entry);
  onTestFinished(() => opened.close());
  const storage = { rows, put: (name, json) => (json === undefined ? rows.delete(name) : rows.set(name, json)) };
  const source = { load: async (id) => imported.filter(({ position }) => position.cell >>> 16 === id) };
  const world = new BuiltWorld(new EditSet(storage), { ...(await foundationOf(opened)), imported: source });
  const faultIn = ({ archetype }) => (archetype === 'nonesuch' ? 'no plugin provides it' : undefined);
  const workshop = new Workshop({ world, storage, mayWrite: () => true, onChange: () => {} });
  return {
    world,
    rows,
    /** As the source has them, and with the edits. */
    original: opened.dats!,
    records: opened.dats && layGroundEdits(opened.dats.records, (chunk) => world.groundEditsOf(chunk)),
    /** As over HTTP. */
    order: async (typed, builder = ADA) => {
      const order = orderSchema.parse(JSON.parse(JSON.stringify(typed)));
      return workshop.submit(builder, order, faultsOf(world, order, faultIn));
    },
    names: async (landblock = TOWN) => (await world.placementsIn(landblock)).map(({ traits }) => traits?.name),
    reopen: () => openSite({ imported, rows, entry }),
  };
}
