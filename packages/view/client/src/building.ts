import type { EventData } from '@portalspace/protocol';
import { type ChunkKey, revisionWith, splitRevision, type Work } from '@portalspace/space';
import type { SessionEmitter } from './emitter.ts';

export const BUILDING_TYPES = ['revised', 'works', 'materials', 'land', 'builder', 'built'] as const;
type BuildingEvent = {
  [Name in (typeof BUILDING_TYPES)[number]]: { type: Name } & EventData[Name];
}[(typeof BUILDING_TYPES)[number]];
type Revisions = EventData['revised']['landblocks'];

/** Follows what builders and plugins do to the world, and whether this player is one. */
export class Building {
  revisions = new Map<ChunkKey, string>();
  materials = { json: '{}' };
  /** Plugins' rules for a planet. */
  rules: readonly unknown[] = [];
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
    this.receive({ type: 'materials', recipes: {} });
    this.rules = [];
    this.receive({ type: 'builder', allowed: false });
  }

  /** For another world. What was loaded for the last one keeps that one's revisions. */
  moveTo(all: Revisions): void {
    this.revisions = new Map(all.map(({ id, revision }) => [id, revision]));
    this.materials = { json: '{}' };
    this.rules = [];
    this.receive({ type: 'builder', allowed: false });
  }

  receive(event: BuildingEvent): void {
    const partsOf = (id: ChunkKey): ReturnType<typeof splitRevision> => splitRevision(this.revisions.get(id) ?? '');
    if (event.type === 'revised')
      this.#revise(
        event.landblocks.map(({ id, revision }) => ({ id, revision: revisionWith(revision, partsOf(id).works) })),
      );
    else if (event.type === 'works')
      this.#revise([{ id: event.chunk, revision: revisionWith(partsOf(event.chunk).saved, event.works as Work[]) }]);
    else if (event.type === 'materials') this.#repaint(JSON.stringify(event.recipes));
    else if (event.type === 'land') this.rules = event.rules;
    else if (event.type === 'built') this.#events.emit('built', event);
    else if (event.allowed !== this.isAllowed) this.#events.emit('builder', (this.isAllowed = event.allowed));
  }

  #repaint(json: string): void {
    if (json === this.materials.json) return;
    this.materials.json = json;
    this.#events.emit('revised', []);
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
