// A script gets whatever `ctx` has, as TypeScript does. This table only adds what each call costs, and what it is held to.
import { ownerOf } from '@portalspace/plugin-api';
import { assertGranted, type Limits } from '@portalspace/plugin-host';
import type { Channel, Entity, EntityData, GameValues, Player, Scope, SpawnedEntity, Values } from '@portalspace/sdk';
import type { Allowance } from './allowance.ts';
import type { Calling } from './callbacks.ts';
import { isPlain } from './data.ts';
import { checkName, checkOwner, fieldOf } from './guards.ts';
import type { Handle } from './handles.ts';

export interface Call {
  name: string;
  self: Handle | undefined;
  /** A rule may change them. */
  args: unknown[];
  /** About how large they are. */
  bytes: number;
  allowance: Allowance;
  /** Puts the keys of one of the script's tables in the order in which its source has them. */
  orderOf(keys: readonly string[]): readonly string[] | undefined;
}

export interface Rule {
  /** For the host's work. A microsecond of it is about 200. */
  fuel: number;
  /** More, for each byte of the arguments. Default 2. */
  fuelPerByte?: number;
  /** Of the arguments. Default 64 KiB. */
  bytesMax?: number;
  /** How many such calls may have made something that is still there, and what those things are called. */
  most?: [limit: number | keyof Limits, things: string];
  /** How its functions are called. With this, the host is known to drop them with what the call has made. */
  calling?: Calling;
  /** The argument that is a list, even when it is empty. */
  listAt?: number;
  /** The name for the handle that it returns. */
  gives?: string | ((args: readonly unknown[]) => string);
  /** The argument that is stored, whose strings must come back byte for byte. */
  storesAt?: number;
  /** Which arguments may be or hold a context. */
  takesContexts?: 'first' | 'anywhere';
  /** With up to so many arguments, the first may be the object that it belongs to. Otherwise that means a colon. */
  takesSelfAmong?: number;
  /** Its promise is kept only while the plugin runs, and so never during `setup`. */
  takesTicks?: boolean;
  /** It is of use without its result, so where nothing can wait it is only begun. */
  needsNoWait?: boolean;
  /** It may run other scripts' code. */
  reachesScripts?: boolean;
  before?(call: Call): void;
  /** Another method to call with these arguments. */
  instead?(call: Call): ((...args: unknown[]) => unknown) | undefined;
}

type Methods<Name extends string, Api> = {
  [Key in keyof Api & string]: Api[Key] extends (...args: never[]) => unknown ? `${Name}.${Key}` : never;
}[keyof Api & string];

/** A rule for a call that the API does not have does not compile. */
type CallName =
  | Methods<'ctx', Scope>
  | { [Key in keyof Scope]: Methods<`ctx.${Key}`, Scope[Key]> }[keyof Scope]
  | Methods<'ctx.worlds.storage', GameValues>
  | Methods<'values', Values>
  | Methods<'player', Player>
  | Methods<'entity', SpawnedEntity>
  | Methods<'data', EntityData>
  | Methods<'channel', Channel>
  | `${'event' | 'service'}:${string}`
  | `portalspace.${string}`;

const LARGE = 1.5 * 1024 * 1024;
const RAY_METERS_MAX = 2000;
const HANDLER: Calling = { ignoresResult: true };
const CHEAP: Rule = { fuel: 100 };
const PLAIN: Rule = { fuel: 1200 };
/** Nothing is known of what another plugin's function does, or keeps. */
const SERVICE: Rule = {
  fuel: 3000,
  bytesMax: LARGE,
  most: [50_000, 'things made by one service'],
  takesContexts: 'anywhere',
  reachesScripts: true,
};
const move = (fuel: number): Rule => ({ fuel, takesTicks: true, needsNoWait: true });

/** A file of tests has entities, and no context. */
const forEachPlayer = ({ allowance }: Call, fuel: number): void =>
  allowance.charge(allowance.ctx ? fuel * allowance.census.players : 0);
const searchEntities = ({ allowance, args: [query] }: Call): void =>
  allowance.charge((fieldOf(query, 'near') ? 16 : 4) * allowance.census.entities);
const searchKnown = ({ allowance }: Call): void => allowance.charge(60 * allowance.census.names.size);

const objectsIn = (values: readonly unknown[]): object[] =>
  values.filter((value): value is object => typeof value === 'object' && value !== null);

function audienceOf(call: Call): readonly object[] | 'everyone' {
  const [to] = call.args;
  if (to === 'everyone') return (forEachPlayer(call, 60), to);
  return objectsIn([to].flat());
}

function tell(to: (call: Call) => readonly object[] | 'everyone'): Rule {
  return {
    fuel: 600,
    before(call) {
      checkName(call.allowance, fieldOf(call.args[1], 'from'));
      call.allowance.tell(to(call), call.bytes);
    },
  };
}

const tellEveryone = tell((call) => (forEachPlayer(call, 300), 'everyone'));
const send = (call: Call): void => call.allowance.send(audienceOf(call), call.bytes);

/** What changes an entity goes to all who see it. */
const restyle = ({ allowance, bytes }: Call): void => allowance.charge(bytes > 1024 ? bytes * 40 : 0);

function checkRoomForEntity({ allowance, name }: Call): void {
  const owner = ownerOf(allowance.ctx!)!;
  const { entities } = allowance.rights.limits;
  if ((owner === owner.root ? owner.plugin.entityCount : allowance.countOf(name)) >= entities)
    throw new RangeError(`A script may have ${entities} entities. Remove some, or ask for a higher "entities" limit.`);
}

/** A table has no order, and a command's arguments need one. */
function orderArguments({ args: [, definition], orderOf }: Call): void {
  if (!isPlain(definition)) return;
  const { args } = definition;
  if (Array.isArray(args))
    definition.args = Object.fromEntries(args.flatMap((one) => Object.entries(Object(one) as object)));
  if (!isPlain(args) || Object.keys(args).length < 2) return;
  const order = orderOf(Object.keys(args));
  if (!order)
    throw new TypeError(
      'The order of these args is not clear. Give them as a list: { { who = "player" }, { count = "number" } }.',
    );
  definition.args = Object.fromEntries(order.map((key) => [key, args[key]]));
}

function checkKnownPlayer({ allowance, args: [player] }: Call): void {
  const id = fieldOf(player, 'id');
  if (isPlain(player) && typeof id === 'number' && !allowance.ctx!.players.findKnown(id))
    throw new RangeError(`forPlayer: nobody has the id ${id}.`);
}

const valueRules = <Name extends string>(name: Name): Record<string, Rule> => ({
  [`${name}.get`]: { fuel: 300 },
  [`${name}.set`]: {
    fuel: 2000,
    bytesMax: LARGE,
    storesAt: 1,
    needsNoWait: true,
    // As in a table, nil removes it.
    instead: ({ self, args }) =>
      args.length === 2 && args[1] === undefined ? (fieldOf(self!.value, 'delete') as never) : undefined,
  },
  [`${name}.flush`]: { ...PLAIN, needsNoWait: true },
  [`${name}.keys`]: { fuel: 20_000 },
});

const liveRules = (name: 'player' | 'entity'): Record<string, Rule> => ({
  [`${name}.hasTag`]: CHEAP,
  [`${name}.isVisibleTo`]: { ...CHEAP, takesSelfAmong: 1 },
  [`${name}.setVisible`]: { ...PLAIN, takesSelfAmong: 2 },
  [`${name}.animate`]: { fuel: 1000, before: (call) => forEachPlayer(call, 40) },
  [`${name}.setParameters`]: { fuel: 3000, bytesMax: 8 * 1024 },
});

const ownedRule = (most: number, things: string, fuel = 1500): Rule => ({
  fuel,
  most: [most, things],
  calling: HANDLER,
});
const withOwner: Rule = {
  ...SERVICE,
  fuel: 10_000,
  fuelPerByte: 10,
  takesContexts: 'first',
  calling: { cannotWait: true },
  before: ({ name, args }) => checkOwner(name, args[0]),
};
/** An action's `run` may wait. */
const withBehaviours: Rule = { ...withOwner, calling: { cannotWait: true, waitsUnder: 'run' } };
const changesPack: Rule = { ...SERVICE, fuel: 12_000 };

/** It costs by the metre. One that is too long, or no line at all, is refused by the host. */
function chargeForRay({ allowance, args }: Call): void {
  const [from, to] = args.map((end) => fieldOf(end, 'position') ?? end);
  const meters = Math.hypot(...['x', 'y', 'z'].map((axis) => Number(fieldOf(from, axis)) - Number(fieldOf(to, axis))));
  allowance.charge(300 * Math.min(meters || 0, RAY_METERS_MAX));
}
const ray: Rule = { fuel: 3000, calling: { cannotWait: true }, before: chargeForRay };

const lastLandAsked = new WeakMap<Allowance, [x: number, y: number]>();

/** The rivers around a point are worked out anew unless it is near the last one. */
function chargeForNewLand({ allowance, args: [place] }: Call): void {
  const [x, y] = ['x', 'y'].map((axis) => Number(fieldOf(place, axis)) || 0);
  const [lastX, lastY] = lastLandAsked.get(allowance) ?? [x, y];
  lastLandAsked.set(allowance, [x, y]);
  allowance.charge(Math.min(100_000, 20 * Math.hypot(x - lastX, y - lastY)));
}

const RULES: Partial<Record<CallName, Rule>> = {
  ...valueRules('ctx.storage'),
  ...valueRules('ctx.worlds.storage'),
  ...valueRules('values'),
  ...liveRules('player'),
  ...liveRules('entity'),
  'ctx.storage.forPlayer': { fuel: 4000, gives: 'values', before: checkKnownPlayer },
  'ctx.worlds.storage.update': { fuel: 2000, calling: { cannotWait: true, isExact: true } },
  'ctx.worlds.storage.get': { fuel: 3000 },
  'ctx.worlds.storage.top': { fuel: 100_000 },
  'ctx.worlds.open': { fuel: 500_000 },
  'ctx.worlds.close': { fuel: 100_000 },
  'ctx.worlds.send': { fuel: 10_000, fuelPerByte: 20 },
  'ctx.worlds.on': ownedRule(1000, 'handlers of other worlds'),

  'ctx.task': { fuel: 1000, calling: HANDLER },
  'ctx.inTick': { fuel: 1500, most: [10_000, 'calls of inTick waiting'], calling: {}, takesTicks: true },
  'ctx.transaction': { fuel: 600, calling: { cannotWait: true } },
  'ctx.onDispose': ownedRule(20_000, 'callbacks of onDispose'),
  'ctx.scope': { fuel: 8000, most: [20_000, 'scopes'] },
  'ctx.compileInk': {
    fuel: 1_000_000,
    bytesMax: LARGE,
    most: [16, 'stories being compiled'],
    before({ args: [source] }) {
      if (isPlain(source) && isPlain(source.texts)) source.texts = new Map(Object.entries(source.texts));
    },
  },
  'ctx.time.after': ownedRule(10_000, 'timers'),
  'ctx.time.every': ownedRule(10_000, 'repeating timers'),
  'ctx.time.wait': { fuel: 1500, most: [10_000, 'waits'], takesTicks: true },
  'ctx.time.setHour': { fuel: 4000 },
  'ctx.random.next': CHEAP,
  'ctx.random.integer': CHEAP,
  'ctx.events.on': {
    ...ownedRule(10_000, 'handlers'),
    before({ allowance, args: [event] }) {
      if (event === 'chat') assertGranted(allowance.rights, 'chat');
    },
  },
  'ctx.events.emit': { fuel: 1000, bytesMax: LARGE, takesContexts: 'anywhere', reachesScripts: true },
  'event:playerAdmitted.refuse': { fuel: 600, before: ({ allowance }) => assertGranted(allowance.rights, 'kick') },
  'ctx.commands.add': { ...ownedRule(200, 'commands', 20_000), before: orderArguments },
  'ctx.actions.add': ownedRule(16, 'action keys', 20_000),
  'ctx.http.add': {
    fuel: 5000,
    most: [64, 'routes'],
    calling: {},
    before: ({ allowance }) => assertGranted(allowance.rights, 'routes'),
  },
  'ctx.files.text': { fuel: 100_000 },
  'ctx.files.bytes': { fuel: 30_000 },
  'ctx.files.list': { fuel: 30_000 },
  'ctx.files.watch': ownedRule(16, 'watched files', 500_000),
  'ctx.services.provide': { ...SERVICE, most: [64, 'services'] },
  'ctx.services.get': { fuel: 600, gives: ([key]) => `service:${String(fieldOf(key, 'name'))}` },
  'ctx.services.find': { fuel: 600, gives: ([key]) => `service:${String(fieldOf(key, 'name'))}` },

  'ctx.entities.spawn': {
    fuel: 15_000,
    most: [1_000_000, 'entities'],
    before: (call) => (checkRoomForEntity(call), restyle(call)),
  },
  'ctx.entities.all': { fuel: 600, before: searchEntities },
  'ctx.entities.find': { fuel: 1000, before: searchEntities },
  'ctx.entities.get': CHEAP,
  'ctx.entities.onUse': ownedRule(10_000, 'handlers of onUse'),
  'ctx.archetypes.add': { fuel: 30_000, most: [500, 'archetypes'], calling: { cannotWait: true } },
  'ctx.animations.add': { fuel: 100_000, fuelPerByte: 100, most: [64, 'animation trees'] },
  'ctx.animations.load': { fuel: 1_000_000, most: [16, 'files of animation trees'], needsNoWait: true },
  'ctx.placements.add': { fuel: 8000, most: ['entities', 'placements'] },
  'ctx.outfits.add': { fuel: 100_000, most: [128, 'outfit items'] },
  'ctx.outfits.unlock': { fuel: 4000, most: [20_000, 'unlocked outfit items'] },
  'ctx.outfits.of': { fuel: 4000 },
  'ctx.outfits.open': { fuel: 100_000, before: ({ allowance, args }) => allowance.send(objectsIn(args), 8192) },
  'ctx.materials.add': { fuel: 50_000 },
  'ctx.materials.get': { fuel: 10_000 },
  'ctx.buildings.place': {
    fuel: 200_000,
    fuelPerByte: 100,
    most: [300, 'buildings'],
    needsNoWait: true,
    gives: 'building',
  },
  'ctx.land.add': { fuel: 200_000 },
  'ctx.land.sites': { fuel: 2_000_000, most: [4, 'calls of sites waiting'] },
  'ctx.land.at': { fuel: 10_000, before: chargeForNewLand },
  'ctx.land.flatten': { fuel: 2_000_000, needsNoWait: true, gives: 'flattened' },
  'ctx.names.add': { fuel: 1000, most: [5000, 'names'] },
  'ctx.triggers.add': ownedRule(1000, 'triggers', 5000),
  'entity.set': { fuel: 2000, before: restyle },
  'entity.teleport': { fuel: 2000 },
  'entity.moveTo': move(2000),
  'entity.walkTo': move(12_000),
  'entity.remove': { fuel: 8000 },
  'data.get': CHEAP,
  'data.set': {
    fuel: 600,
    storesAt: 1,
    takesContexts: 'anywhere',
    before: ({ allowance, self, args: [key, value], bytes }) =>
      allowance.keepData(self!.parent as Entity, String(fieldOf(key, 'name')), value === undefined ? undefined : bytes),
  },

  'ctx.players.all': { fuel: 300 },
  'ctx.players.find': { fuel: 300, before: (call) => forEachPlayer(call, 60) },
  'ctx.players.known': { fuel: 600, before: searchKnown },
  'ctx.players.findKnown': { fuel: 600, before: searchKnown },
  'ctx.players.each': ownedRule(100, 'handlers of players.each'),
  'ctx.players.tell': tellEveryone,
  'ctx.players.set': {
    fuel: 2000,
    before(call) {
      const [player, traits] = call.args;
      for (const name of [fieldOf(traits, 'name'), fieldOf(fieldOf(traits, 'plate'), 'text')])
        if (name !== undefined)
          checkName(call.allowance, name, call.allowance.ctx!.players.findKnown(Number(fieldOf(player, 'id')))?.name);
      restyle(call);
    },
  },
  'player.can': CHEAP,
  'player.tell': tell(({ self }) => [self!.value]),
  'player.teleport': move(50_000),
  'player.travel': move(50_000),
  'player.enter': { fuel: 2000, before: (call) => forEachPlayer(call, 20) },
  'ctx.chat.addChannel': { fuel: 5000, most: [8, 'chat channels'], calling: { cannotWait: true }, gives: 'channel' },
  'channel.tell': tellEveryone,

  // It is counted as sent where the HUD finds that it differs.
  'ctx.ui.show': {
    fuel: 1500,
    fuelPerByte: 10,
    bytesMax: 256 * 1024,
    calling: HANDLER,
    listAt: 0,
    before: (call) => void audienceOf(call),
  },
  'ctx.ui.hide': { fuel: 600, listAt: 0, before: (call) => void audienceOf(call) },
  'ctx.ui.play': { fuel: 1500, fuelPerByte: 10, listAt: 0, before: send },
  'ctx.ui.setView': { fuel: 1500, listAt: 0, before: (call) => void audienceOf(call) },
  'ctx.ui.ask': { fuel: 3000, fuelPerByte: 10, takesTicks: true, before: send },

  'ctx.world.castRay': ray,
  'ctx.world.trace': ray,
  'ctx.world.canSee': ray,
  'ctx.world.route': { fuel: 200_000, most: [16, 'routes being found'] },
  'ctx.world.streets': { fuel: 1_000_000, most: [4, 'calls of streets waiting'] },
  'ctx.world.towns': { fuel: 200_000, most: [4, 'calls of towns waiting'] },
  'ctx.world.render': {
    fuel: 1_000_000,
    most: [2, 'pictures being drawn'],
    before: ({ allowance }) => assertGranted(allowance.rights, 'pictures'),
  },
  'ctx.world.groundAt': { fuel: 400 },
  'ctx.world.parsePlace': { fuel: 2500, bytesMax: 1024 },
  'portalspace.parseAmounts': { fuel: 2000, fuelPerByte: 200, bytesMax: 1024 },
  'portalspace.distance': {
    ...CHEAP,
    before({ args: [from, to] }) {
      if (typeof fieldOf(from, 'z') !== 'number' || typeof fieldOf(to, 'z') !== 'number')
        throw new TypeError('distance takes two points with x, y and z, such as player.position.');
    },
  },
  'portalspace.response': { fuel: 5000, bytesMax: LARGE },

  'service:behaviours.start': { ...withBehaviours, listAt: 2 },
  'service:behaviours.offer': withBehaviours,
  'service:npcs.direct': { ...withBehaviours, listAt: 2 },
  'service:combat.enlist': withOwner,
  'service:creatures.define': withBehaviours,
  'service:inventory.define': withOwner,
  'service:inventory.add': changesPack,
  'service:inventory.remove': changesPack,
  'service:inventory.equip': changesPack,
  'service:inventory.use': changesPack,
  'service:inventory.drop': { ...SERVICE, fuel: 30_000 },
  // Both are told of it.
  'service:inventory.give': {
    ...SERVICE,
    fuel: 25_000,
    before: (call) => call.allowance.tell(objectsIn(call.args.slice(0, 2)), 0),
  },
  'service:inventory.spill': { ...SERVICE, fuel: 20_000 },
  'service:quests.define': withOwner,
  'service:spawners.define': { ...withOwner, fuel: 2_000_000 },
  'service:stories.load': { ...withOwner, fuel: 1_000_000, most: [64, 'folders of stories'] },
  'service:stories.talk': { ...SERVICE, fuel: 50_000, takesTicks: true, needsNoWait: true },
  'service:switches.watch': { ...withOwner, calling: HANDLER },
};

export const ruleOf = (name: string): Rule =>
  (Object.hasOwn(RULES, name) ? RULES[name as CallName] : undefined) ??
  (/^(?:service:|object\.)/.test(name) ? SERVICE : PLAIN);
