// The actions that things in the world offer, and who has reserved each thing.
import { distance, type Place, type PluginContext, type Point, type SpawnedEntity, type Where } from 'portalspace';
import { type Action, readAction } from './actions.ts';
import type { ActionMind, Mind, Offer, Reach } from './api.ts';
import { checkAmount, checkFunctions, checkRecord, refuse } from './checks.ts';
import type { Task } from './errands.ts';
import type { Faults } from './faults.ts';
import { placeOf } from './services.ts';

const RANGE_METERS = 50;
const BESIDE_METERS = 1.2;
const ON_THE_SPOT_METERS = 0.3;
/** Of each name. Every one more makes each search wider. */
const NEAREST_MAX = 4;

/** One offer of one thing. */
export interface Listing {
  id: number;
  owner: PluginContext;
  offer: Offer;
  action: Action;
  thing: SpawnedEntity | undefined;
  /** Where its user stands. Only an entity's offer may lack it. */
  stand: Place | undefined;
  /** Shared by all the offers of an entity, or of one object that is a place. */
  users: Set<SpawnedEntity>;
  isWithdrawn: boolean;
}

export interface Found {
  listing: Listing;
  meters: number;
}

export function readReach({ range = RANGE_METERS, speed = 1 }: Reach, what: string): Required<Reach> {
  return { range: checkAmount(range, `The "range" of ${what}`), speed: checkAmount(speed, `The "speed" of ${what}`) };
}

const isOffered = ({ isWithdrawn, thing }: Listing): boolean => !isWithdrawn && thing?.exists !== false;

function metersTo({ thing, stand }: Listing, from: Point): number {
  return distance(from, stand ? { x: stand.x, y: stand.y, z: stand.z ?? from.z } : thing!.position);
}

async function approach({ thing, stand }: Listing, mind: ActionMind, speed: number): Promise<boolean> {
  if (!(await mind.go(stand ?? thing!, { speed, within: stand ? ON_THE_SPOT_METERS : BESIDE_METERS }))) return false;
  const towards = stand?.heading ?? thing?.position;
  if (towards !== undefined) mind.entity.face(towards);
  return true;
}

export class Offers {
  readonly #ctx: PluginContext;
  readonly #faults: Faults;
  readonly #byName = new Map<string, Set<Listing>>();
  readonly #things = new WeakMap<object, { users: Set<SpawnedEntity>; withdrawals: Map<Listing, () => void> }>();
  #count = 0;

  constructor(ctx: PluginContext, faults: Faults) {
    this.#ctx = ctx;
    this.#faults = faults;
    ctx.events.on('entityRemoved', (entity) => this.#things.get(entity)?.withdrawals.forEach((withdraw) => withdraw()));
  }

  add(owner: PluginContext, given: SpawnedEntity | Where, offer: Offer): void {
    checkRecord(offer, 'An offer');
    const { name, room = 1 } = offer;
    if (typeof name !== 'string' || name === '') refuse('The "name" of an offer', 'text, such as "sit"');
    if (!(room >= 1)) refuse(`The "room" of the offer "${name}"`, 'a number, 1 or more');
    if (!given) refuse(`The thing that offers "${name}"`, 'an entity or a place');
    checkFunctions(offer, ['available'], `the offer "${name}"`);
    const action = readAction(offer, name);
    const thing = typeof given === 'object' && 'kind' in given ? given : undefined;
    const where = offer.at ?? (thing ? undefined : (given as Where));
    const stand = where === undefined ? undefined : placeOf(this.#ctx, where);
    if (thing?.exists === false) return;

    const key = typeof given === 'object' ? given : {};
    const { users, withdrawals } = this.#things.get(key) ?? { users: new Set(), withdrawals: new Map() };
    this.#things.set(key, { users, withdrawals });
    const listing: Listing = { id: ++this.#count, owner, offer, action, thing, stand, users, isWithdrawn: false };
    const scope = owner.scope();
    const listed = this.#byName.get(name) ?? new Set();
    this.#byName.set(name, listed.add(listing));
    withdrawals.set(listing, () => scope.dispose());
    scope.onDispose(() => {
      listing.isWithdrawn = true;
      withdrawals.delete(listing);
      if (listed.delete(listing) && listed.size === 0) this.#byName.delete(name);
    });
  }

  namesOf(thing: object): string[] {
    return Array.from(this.#things.get(thing)?.withdrawals.keys() ?? [], ({ action }) => action.name);
  }

  usersOf(thing: object): SpawnedEntity[] {
    return [...(this.#things.get(thing)?.users ?? [])].filter((user) => user.exists);
  }

  /** Whether anything makes this offer, however far away or busy. */
  has(name: string): boolean {
    return this.#byName.has(name);
  }

  /** The nearest that are free for a mind, nearest first. */
  find(name: string, mind: Mind, range: number): Found[] {
    const from = mind.entity.position;
    const inRange: Found[] = [];
    for (const listing of this.#byName.get(name) ?? []) {
      const meters = metersTo(listing, from);
      if (meters <= range) inRange.push({ listing, meters });
    }
    const free: Found[] = [];
    for (const found of inRange.toSorted((a, b) => a.meters - b.meters))
      if (this.isFree(found.listing, mind) && free.push(found) === NEAREST_MAX) break;
    return free;
  }

  isFree(listing: Listing, mind: Mind): boolean {
    const { offer, users, thing, owner } = listing;
    const others = users.size - Number(users.has(mind.entity));
    if (!isOffered(listing) || thing === mind.entity || others >= (offer.room ?? 1)) return false;
    try {
      return !offer.available || offer.available(mind);
    } catch (error) {
      this.#faults.threw(owner, `The "available" of the offer "${offer.name}"`, error);
      return false;
    }
  }

  /** The thing is reserved from the moment that the task starts until it ends. */
  taskOf(listing: Listing, speed: number): Task {
    const { action, owner, thing, users } = listing;
    async function run(mind: ActionMind): Promise<unknown> {
      users.add(mind.entity);
      mind.onEnd(() => users.delete(mind.entity));
      return (await approach(listing, mind, speed)) && isOffered(listing) && action.run(mind);
    }
    return { name: action.name, owner, thing, run, isPossible: () => isOffered(listing) };
  }
}
