// Everything about a trait follows from its row, so nothing here names one unless its kind of value needs an example.
import { createTestWorld } from 'portalspace/testing';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { PLAYER_TRAITS, SPAWNED_TRAITS, TRAITS } from '../../packages/core/sdk/src/traits.ts';
import { accepts } from '../../protocol/src/fields.ts';
import { look } from '../../protocol/src/ui.ts';
import { apiReference } from '../../scripts/docs/reference.ts';
import { terrainOf } from '../navigation/support.ts';
import { plugin } from './support.ts';

const reference = apiReference();
let world, ctx, ada;

beforeAll(async () => {
  world = await createTestWorld({ plugins: [plugin('probe', (own) => (ctx = own))], terrain: terrainOf() });
  ada = await world.join('Ada');
  await world.join('Bob');
  await world.tick(6);
});
afterAll(() => world.close());

const mapFields = (fields, each) => Object.fromEntries(Object.entries(fields).map(([key, of]) => [key, each(of)]));

/** A value of this kind as a plugin writes it, and as it is once checked. Whatever has a default is left out. */
function exampleOf(value) {
  const same = (given) => ({ given, checked: given });
  if (value.typeName === 'Sound') return { given: { notes: 'A4' } };
  switch (value.kind) {
    case 'number':
    case 'integer':
      return same(value.max);
    case 'fraction':
      return { given: 7, checked: 1 };
    case 'boolean':
      return same(true);
    case 'color':
      return { given: '#f80', checked: 0xff8800 };
    case 'point':
      return same({ x: 1, y: 2, z: 3 });
    case 'rotation':
      return same({ w: 0, x: 1, y: 0, z: 0 });
    case 'entity':
      return { given: ctx.players.find('Bob') };
    case 'model':
      return same('bundled:pouch');
    case 'oneOf':
      return same(value.options[0]);
    case 'list':
      return { given: [exampleOf(value.of).given], checked: [exampleOf(value.of).checked] };
    case 'record':
      return { given: { [value.keys?.options[0] ?? 'key']: exampleOf(value.of).given } };
    case 'either':
      return exampleOf(value.of[1]);
    case 'object':
      return {
        given: mapFields(value.of, (of) => (of.default === undefined ? exampleOf(of).given : undefined)),
        checked: mapFields(value.of, (of) =>
          of.kind === 'color' && of.default ? expect.any(Number) : (of.default ?? exampleOf(of).checked),
        ),
      };
    default:
      return same('some text');
  }
}

const spawn = (traits) => ctx.entities.spawn({ model: 'bundled:villager', at: ada.position, ...traits });

/** These need a rigid body, and their fields depend on one another. */
const FOR_BODIES = { joint: { type: 'hinge' }, vehicle: { topSpeed: 10 } };

/** These name things that must exist, or have fields that rule one another out. */
const PARTICULAR = {
  outfit: () => ({ hat: 'beret' }),
  clips: () => ['plugin:probe/walk.glb'],
  attachment: () => ({ to: ctx.players.find('Bob'), bone: 'crown' }),
};

/** Something that can be given traits, and the function that gives them. */
const BEARERS = {
  spawned(name) {
    const entity = spawn(name in FOR_BODIES && { body: { mass: 100 } });
    return { entity, set: (traits) => entity.set(traits), end: () => entity.remove() };
  },
  player() {
    const [entity, scope] = [ctx.players.find('Bob'), ctx.scope()];
    return { entity, set: (traits) => scope.players.set(entity, traits), end: () => scope.dispose() };
  },
};

describe.each(Object.entries(TRAITS))('%s', (name, row) => {
  const refuser = name in PLAYER_TRAITS ? 'spawned' : name in SPAWNED_TRAITS ? 'player' : undefined;

  test('is in the reference, with its type and its comment', () => {
    expect(reference).toMatch(new RegExp(`^- \`${name}\\?: .+\`: \\S`, 'm'));
  });

  test.each(Object.keys(BEARERS))('on a %s entity is checked, read back, sent, undone and taken away', async (kind) => {
    const { entity, set, end } = BEARERS[kind](name);
    const { given, checked } =
      name in FOR_BODIES || name in PARTICULAR
        ? { given: FOR_BODIES[name] ?? PARTICULAR[name]() }
        : exampleOf(row.value);
    const seen = () => ada.entities.get(entity.id);
    await world.tick(6);
    const [before, seenBefore] = [entity.traits[name], seen()];
    if (kind === refuser) {
      expect(() => set({ [name]: given })).toThrow(`There is no trait "${name}"`);
      return end();
    }
    expect(() => set({ [name]: Symbol('bad') })).toThrow(new RegExp(`^${name}: `));

    const fail = () => {
      set({ [name]: given });
      throw new Error('no');
    };
    expect(() => ctx.transaction(fail)).toThrow('no');
    await world.tick();
    expect([entity.traits[name], seen()]).toEqual([before, seenBefore]);

    set({ [name]: given });
    expect(entity.traits[name]).toEqual(given);
    await world.tick();
    if (row.wire) {
      expect(seen()[name]).toBeDefined();
      expect(accepts(look, seen())).toBe(true);
      if (row.wire === row.value) expect(seen()[name]).toEqual(checked);
    } else if (!(name in seenBefore)) expect(seen()?.[name]).toBeUndefined();

    set({ [name]: before });
    await world.tick(6);
    expect(seen()).toEqual(seenBefore);
    end();
  });
});
