import type { Probe } from '@portalspace/common';
import type { TriggerOutline } from '@portalspace/protocol';
import type { Entity } from '@portalspace/sdk';
import { LiveHandle } from './entities/live.ts';
import { SpawnedHandle } from './entities/spawned.ts';
import type { Wiring } from './wiring.ts';

/** The channel of the rules' `Inspecting` event. */
const INSPECTING = 'own:inspector.inspecting';

/** What the inspector may read of one world's plugins. */
export class Inspection {
  readonly #wiring: Pick<Wiring, 'directory' | 'events' | 'figures' | 'reporter' | 'runner' | 'triggers'>;

  constructor(wiring: Wiring) {
    this.#wiring = wiring;
  }

  /** The probe hears of every handler from now on. */
  reportTo(probe: Probe | undefined): void {
    this.#wiring.runner.probe = probe;
  }

  entity(id: number): Entity | undefined {
    return this.#wiring.directory.get(id);
  }

  /** The name of the plugin that spawned it. */
  ownerOf(entity: Entity): string | undefined {
    return entity instanceof SpawnedHandle ? entity.maker.name : undefined;
  }

  dataOf(entity: Entity): Record<string, unknown> {
    return entity instanceof LiveHandle ? Object.fromEntries(LiveHandle.stateOf(entity).data) : {};
  }

  /** What plugins say of it when they are asked, by title. */
  notesOn(entity: Entity): [title: string, values: object][] {
    const notes: [string, object][] = [];
    const show = (title: unknown, values: unknown): void => void notes.push([String(title), Object(values) as object]);
    const animation = entity instanceof LiveHandle && this.#wiring.figures.describe(LiveHandle.stateOf(entity));
    if (animation) show('Animation', animation);
    this.#wiring.events.emit(INSPECTING, { entity, show });
    return notes;
  }

  triggers(): TriggerOutline[] {
    return this.#wiring.triggers.outline();
  }

  /** Without the secrets of plugins' settings. */
  redact(text: string): string {
    return this.#wiring.reporter.redact(text);
  }
}
