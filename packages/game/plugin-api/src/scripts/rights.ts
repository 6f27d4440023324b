// What a builder's script may do: about what its author could have done by hand. Whatever is not listed is refused.
import type { EvaluatorOptions } from '@portalspace/plugin-host';
import { SCRIPT_CALLS } from '@portalspace/protocol';
import type { Player, SpawnedEntity } from '@portalspace/sdk';
import { SpawnedHandle } from '../entities/spawned.ts';

/** What the rules need to know of one script. */
export interface Subject {
  /** Whether it is one of the things that the script is attached to, or was spawned by it. */
  owns(entity: unknown): boolean;
  /** Whether the player is this near to something that it owns. */
  isNear(player: Player, meters: number): boolean;
  /** Throws if the world's scripts have all the entities that they may. */
  assertRoomForEntity(): void;
  tick(): number;
}

type Condition = (self: unknown, args: unknown[]) => void;

/** As a portal or a jump pad that the builder had put there could. */
const MOVING_METERS = 20;
/** Each runs other scripts' handlers, on their fuel. */
const SIGNALS_PER_TICK_MAX = 10;
/** A channel that is on stays in the world's saves. */
const CHANNELS_MAX = 32;
/** Calling what undoes a timer or a handler goes by this name. */
const UNDOING = 'a function';
const ALLOWED = new Set([
  UNDOING,
  ...Object.entries(SCRIPT_CALLS).flatMap(([holder, names]) => names.split(' ').map((name) => `${holder}.${name}`)),
]);
const HEARD = `animationEvent
  tick use contact playerJoined playerResumed playerLeft playerFell bodyFell vehicleEntered vehicleLeft
  combat.damaged combat.died inventory.packChanged portals.entered quests.advanced switches.channelChanged`.split(
  /\s+/,
);
const CHANGES = SCRIPT_CALLS.entity.split(' ').filter((name) => name !== 'hasTag' && name !== 'isVisibleTo');

const fieldOf = (value: unknown, key: string): unknown => Reflect.get(Object(value) as object, key);

function refuse(what: string): never {
  throw new Error(`A builder's script may not ${what}.`);
}

/** Scripts' own events have names without a dot, and no plugin hears them. */
function asScriptsEvent(key: unknown, verb: string): unknown {
  const name = typeof key === 'string' ? key : String(fieldOf(key, 'name'));
  if (typeof key === 'string' || name.includes('.')) refuse(`${verb} the event ${name}`);
  return { kind: fieldOf(key, 'kind'), name: `(scripts) ${name}` };
}

function conditionsFor(subject: Subject): Record<string, Condition> {
  let signals = { tick: -1, count: 0 };
  const channels = new Set<unknown>();
  function signal(): void {
    if (signals.tick !== subject.tick()) signals = { tick: subject.tick(), count: 0 };
    if (++signals.count > SIGNALS_PER_TICK_MAX)
      refuse(`emit events or set channels over ${SIGNALS_PER_TICK_MAX} times in a tick`);
  }
  function own(entity: unknown): void {
    if (!subject.owns(entity)) refuse('change an entity that is not its own thing, and that it did not spawn');
  }
  function near(player: unknown): void {
    if (!subject.isNear(player as Player, MOVING_METERS))
      refuse(`move a player who is over ${MOVING_METERS} m from its things`);
  }
  function dress(traits: unknown): void {
    for (const link of ['attachment', 'joint']) {
      const to = fieldOf(fieldOf(traits, link), 'to');
      if (to !== undefined) own(to);
    }
  }
  const service: Condition = (_, [key]) => {
    const name = String(fieldOf(key, 'name'));
    if (!Object.hasOwn(SCRIPT_CALLS, `service:${name}`)) refuse(`use the service ${name}`);
  };
  return {
    ...Object.fromEntries(CHANGES.map((name) => [`entity.${name}`, own])),
    'entity.set': (self, [traits]) => (own(self), dress(traits)),
    'entity.push'(self, [, options]) {
      own(self);
      if (options !== undefined) refuse('throw something in the name of a player');
    },
    'player.push': near,
    'player.teleport': near,
    'player.travel': near,
    'event:use.cancelled=': (event) => own(fieldOf(event, 'entity')),
    'ctx.entities.spawn'(_, [options]) {
      const archetype = fieldOf(options, 'archetype');
      if (fieldOf(options, 'key') !== undefined) refuse('spawn with a key, since what it makes ends with it');
      if (typeof archetype === 'string' && archetype.includes('.'))
        refuse(`spawn a ${archetype}, which its plugin keeps to itself`);
      dress(options);
      subject.assertRoomForEntity();
    },
    'ctx.entities.onUse'(_, [entity]) {
      if (!(entity instanceof SpawnedHandle)) refuse('give onUse anything but a thing');
      const thing = entity as SpawnedEntity;
      // Without a prompt nobody could use it, and a newcomer would not know why.
      if (subject.owns(thing) && thing.traits.prompt === undefined) thing.set({ prompt: 'Use' });
    },
    'ctx.events.on'(_, args) {
      const [key] = args;
      if (!HEARD.includes(typeof key === 'string' ? key : String(fieldOf(key, 'name'))))
        args[0] = asScriptsEvent(key, 'hear');
    },
    'ctx.events.emit'(_, args) {
      args[0] = asScriptsEvent(args[0], 'emit');
      signal();
    },
    'ctx.ui.show'(_, [, , item]) {
      if (fieldOf(item, 'type') === 'panel') refuse('show a panel. Use ctx.ui.ask');
    },
    'ctx.services.get': service,
    'ctx.services.find': service,
    'service:behaviours.start': (_, [, entity]) => own(entity),
    'service:switches.set'(_, [channel, , by]) {
      if (!channels.has(channel) && channels.size >= CHANNELS_MAX) refuse(`set over ${CHANNELS_MAX} channels`);
      channels.add(channel);
      if (by !== undefined) refuse('set a channel in the name of a player');
      signal();
    },
  };
}

export function permitFor(subject: Subject): NonNullable<EvaluatorOptions['permit']> {
  const conditions = conditionsFor(subject);
  return (name, self, args) => {
    if (!ALLOWED.has(name))
      refuse(`${name.endsWith('=') ? 'change' : 'call'} ${name.replace(/^\w+:|=$/g, '')}. That takes a plugin`);
    conditions[name]?.(self, args as unknown[]);
  };
}
