import { type Instance, type Owner, type Registered, Registry } from '@portalspace/plugin-host';
import type { Archetype, Fields, Scope } from '@portalspace/sdk';
import type { FieldsSchema } from '../fields/fields.ts';
import type { SpawnedHandle } from './spawned.ts';

export interface KnownArchetype {
  definition: Archetype<Fields, Scope>;
  schema: FieldsSchema;
  entities: Set<SpawnedHandle>;
  contextFor(owner: Owner): Scope;
}

/** A world's archetypes by name. A name may have one that is a `fallback`, beside one that is not. */
export class Archetypes {
  readonly #firm: Registry<KnownArchetype>;
  readonly #fallbacks: Registry<KnownArchetype>;

  constructor(onChange: () => void) {
    const describe = (name: string): string => `The archetype ${name}`;
    this.#firm = new Registry(describe, onChange);
    this.#fallbacks = new Registry(describe, onChange);
  }

  add(owner: Owner, name: string, archetype: KnownArchetype): () => void {
    return (archetype.definition.fallback ? this.#fallbacks : this.#firm).add(owner, name, archetype);
  }

  /** The built-in plugins were written for one another's archetypes. */
  get(name: string, asker?: Instance): Registered<KnownArchetype> | undefined {
    const [firm, fallback] = [this.#firm.get(name, asker), this.#fallbacks.get(name, asker)];
    return asker?.candidate.replaceable ? (fallback ?? firm) : (firm ?? fallback);
  }

  /** By name. */
  list(): Registered<KnownArchetype>[] {
    const unmatched = this.#fallbacks.list().filter(({ name }) => !this.#firm.get(name));
    return [...this.#firm.list(), ...unmatched].toSorted((a, b) => (a.name < b.name ? -1 : 1));
  }
}
