import type { EventData } from '@portalspace/protocol';
import type { ChunkKey } from '@portalspace/space';
import type { SessionEmitter } from './emitter.ts';

export const BUILDING_TYPES = ['revised', 'builder', 'built'] as const;
type BuildingEvent = {
  [Name in (typeof BUILDING_TYPES)[number]]: { type: Name } & EventData[Name];
}[(typeof BUILDING_TYPES)[number]];
type Revisions = EventData['revised']['landblocks'];

/** Follows what builders do to the world, and whether this player is one. */
export class Building {
  revisions = new Map<ChunkKey, string>();
  isAllowed = false;
  readonly #events: SessionEmitter;

  constructor(emitter: SessionEmitter) {
    this.#events = emitter;
  }

  /** For a new connection, which may have missed some. */
  restart(all: Revisions): void {
    const given = new Set(all.map(({ id }) => id));
    const restored = [...this.revisions.keys()].filter((id) => !given.has(id)).map((id) => ({ id, revision: '' }));
    this.#revise([...all, ...restored]);
    this.receive({ type: 'builder', allowed: false });
  }

  /** For another world. What was loaded for the last one keeps that one's revisions. */
  moveTo(all: Revisions): void {
    this.revisions = new Map(all.map(({ id, revision }) => [id, revision]));
    this.receive({ type: 'builder', allowed: false });
  }

  receive(event: BuildingEvent): void {
    if (event.type === 'revised') this.#revise(event.landblocks);
    else if (event.type === 'built') this.#events.emit('built', event);
    else if (event.allowed !== this.isAllowed) this.#events.emit('builder', (this.isAllowed = event.allowed));
  }

  #revise(revisions: Revisions): void {
    const changed = revisions.filter(({ id, revision }) => (this.revisions.get(id) ?? '') !== revision);
    for (const { id, revision } of changed) {
      if (revision) this.revisions.set(id, revision);
      else this.revisions.delete(id);
    }
    if (changed.length > 0)
      this.#events.emit(
        'revised',
        changed.map(({ id }) => id),
      );
  }
}
