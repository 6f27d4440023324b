import type { UploadedAvatar } from '@portalspace/plugin-api';
import { eventMessage, TICKS_PER_SECOND } from '@portalspace/protocol';
import { positionOf, type Simulation } from '@portalspace/sim';
import { NO_ROTATION, type Place, type Position } from '@portalspace/space';
import { Arrival } from './arrival.ts';
import type { Downlink } from './downlink.ts';
import type { Inbox } from './inbox.ts';
import type { Role } from './roles.ts';
import type { Saves } from './saving/saves.ts';

/** Who someone is. The server decides that; the runtime only needs a `key` that is theirs alone. */
export interface Identity {
  readonly key: string;
  readonly name: string;
  readonly model: string;
  /** Whether the host takes uploaded avatars, and the one that they have now. */
  readonly mayUpload?: boolean;
  readonly avatar?: UploadedAvatar;
  /** Both follow a change of role at once. */
  readonly role: Role;
  can(permission: string): boolean;
}

/** Someone who has an avatar in the world. */
export interface Member extends Identity {
  readonly id: number;
  /** What they joined as, which goes with them to another world. */
  readonly identity: Identity;
  readonly arrival: Arrival;
  /** Absent while their link is down. */
  downlink: Downlink | undefined;
  leavesAtTick: number;
}

/** A class, since V8 keeps a literal that has a getter as a slow dictionary, and every input reads this. */
class RosterEntry implements Member {
  readonly key: string;
  readonly name: string;
  readonly model: string;
  readonly id: number;
  readonly identity: Identity;
  readonly arrival: Arrival;
  downlink: Downlink | undefined;
  leavesAtTick = Infinity;

  constructor(identity: Identity, id: number, arrival: Arrival) {
    ({ key: this.key, name: this.name, model: this.model } = identity);
    this.id = id;
    this.identity = identity;
    this.arrival = arrival;
  }

  get role(): Role {
    return this.identity.role;
  }

  readonly can = (permission: string): boolean => this.identity.can(permission);
}

/** After a dropped link the avatar waits this long for its player. */
export const LINGER_TICKS = 15 * TICKS_PER_SECOND;

/** The players in the world, and where those who have left were last. */
export class Roster {
  readonly #sim: Simulation;
  readonly #inbox: Inbox;
  readonly #byKey = new Map<string, Member>();
  readonly #byId = new Map<number, Member>();
  readonly #lingering = new Set<Member>();
  readonly #saved: Saves;

  constructor(sim: Simulation, inbox: Inbox, saved: Saves) {
    this.#sim = sim;
    this.#inbox = inbox;
    this.#saved = saved;
  }

  get size(): number {
    return this.#byKey.size;
  }

  has(key: string): boolean {
    return this.#byKey.has(key);
  }

  keys(): Iterable<string> {
    return this.#byKey.keys();
  }

  byKey(key: string): Member | undefined {
    return this.#byKey.get(key);
  }

  byId(id: number): Member | undefined {
    return this.#byId.get(id);
  }

  lastPlaceOf(key: string): Place | undefined {
    return this.#saved.placeOf(key);
  }

  add(identity: Identity, position: Position, heading: number): Member {
    const { key, name, model } = identity;
    const id = this.#saved.record(key, position, heading);
    const member: Member = new RosterEntry(identity, id, new Arrival(this.#sim, id));
    this.#byKey.set(key, member);
    this.#byId.set(id, member);
    this.#inbox.push({
      type: 'spawn',
      id,
      kind: 'player',
      appearance: { name, model, rotation: NO_ROTATION, scale: 1 },
      position,
      heading,
    });
    return member;
  }

  attach(member: Member, downlink: Downlink): void {
    const replaced = member.downlink;
    member.downlink = downlink;
    member.arrival.restart(false);
    this.#lingering.delete(member);
    this.#inbox.push({ type: 'resume', id: member.id });
    replaced?.link.close('replaced', 'You have joined from somewhere else.');
  }

  /** The avatar stays for `lingerTicks`, and then leaves unless its player is back. */
  detach(member: Member, lingerTicks: number): void {
    member.downlink = undefined;
    member.leavesAtTick = this.#sim.tick + lingerTicks;
    this.#lingering.add(member);
    // Their vehicle would otherwise stop dead, to wait for their next input.
    if (lingerTicks > 0 && this.#sim.riders.has(member.id)) this.#inbox.push({ type: 'lapse', id: member.id });
  }

  /** A line from the server. */
  tell(key: string, text: string): void {
    this.#byKey.get(key)?.downlink?.post(eventMessage('chat', { from: '', text }));
  }

  /** Ends the player's link, and their avatar leaves on the next tick. */
  dismiss(key: string, code: string, message: string): void {
    const member = this.#byKey.get(key);
    if (!member) return;
    member.downlink?.link.close(code, message);
    this.detach(member, 0);
  }

  /** Call once a tick, when the inbox is empty. */
  update(): void {
    for (const member of this.#lingering) if (this.#sim.tick >= member.leavesAtTick) this.remove(member);
  }

  /** Call when the inbox is empty. */
  remove(member: Member): void {
    const { id, key } = member;
    const slot = this.#sim.slots.get(id);
    if (slot !== undefined)
      this.#saved.record(key, positionOf(this.#sim, slot), this.#sim.components.Transform.heading[slot]);
    this.#lingering.delete(member);
    this.#byKey.delete(key);
    this.#byId.delete(id);
    this.#inbox.push({ type: 'despawn', id });
  }
}
