import type { BuildSuggestions, PlacementLook } from '@portalspace/protocol';
import type { Fields } from '@portalspace/sdk';
import { bundledModelName, parsePlace, titleOfPlace } from '@portalspace/space';
import type { Engine } from '../engine.ts';
import { expandField, isRequired } from '../fields/fields.ts';
import { match, type Named, type Names, read, type Reading } from '../fields/names.ts';
import { completionsOf, isModelAddress, mapNames, type Naming, readerOf, tidy } from '../fields/naming-fields.ts';
import type { Spawner } from './spawner.ts';

const OPTIONS_MAX = 50;

/** A name is all that a field gives, so an archetype that needs properties is of no use to it. */
function listArchetypes({ archetypes }: Spawner): Named[] {
  return archetypes.list().map(({ name, item: { definition } }) => {
    const { props = {}, traits } = definition;
    const needed = Object.keys(props).find((key) => isRequired(expandField(props[key])));
    return {
      name,
      label: typeof traits === 'object' ? traits.name : undefined,
      isPrivate: name.includes('.'),
      obstacle: needed && `a ${name} cannot be made from its name alone, since it needs its "${needed}"`,
    };
  });
}

/** What builders can choose from in the fields that name things. It also supplies the kinds that need no plugin. */
export class Choices {
  /** The models in the dats and in plugins' folders, as they were last listed. */
  modelFiles: readonly Named[] = [];
  readonly #names: Names;

  constructor({ names, engine }: { names: Names; engine: Pick<Engine, 'world'> }, spawner: Spawner) {
    this.#names = names;
    names.provide('archetype', () => listArchetypes(spawner));
    names.provide('place', () =>
      Array.from(engine.world.places.keys(), (name) => ({ name, label: titleOfPlace(name) })),
    );
    names.provide('model', () =>
      Array.from(engine.world.bundledModels?.keys() ?? [], (name) => ({
        name: bundledModelName(name),
        label: titleOfPlace(name),
      })),
    );
  }

  /** For a text that is being typed. */
  suggest(naming: Naming, text: string): BuildSuggestions {
    const all = this.#list(naming.names);
    // Coordinates are not a misspelt name, however like one they are without their signs.
    const isWrittenOut = naming.names === 'place' && parsePlace(text) !== undefined;
    const options = isWrittenOut ? [] : completionsOf(naming, text, all);
    return {
      tidied: isWrittenOut ? text : tidy(naming, text, (name) => read(naming.names, name, all)).text,
      options: options.slice(0, OPTIONS_MAX),
      more: Math.max(0, options.length - OPTIONS_MAX),
    };
  }

  /** Those of an entity's checked properties that name what does not exist. */
  unknownsIn(fields: Fields, props: object): NonNullable<PlacementLook['unknowns']> {
    const unknowns: PlacementLook['unknowns'] = [];
    mapNames({ type: 'group', of: fields }, props, (naming, text, path) => {
      const readName = naming.names === 'model' ? this.#readModel : readerOf(this.#names, naming.names);
      for (const fault of tidy(naming, text, readName).faults) unknowns.push({ path: path.join('.'), fault });
      return text;
    });
    return unknowns;
  }

  #list(kind: string): Named[] {
    return [...this.#names.list(kind), ...(kind === 'model' ? this.modelFiles : [])];
  }

  /** A running entity knows a file only by its address, so a file's label is no name for it here. */
  readonly #readModel = (text: string): Reading => {
    if (!isModelAddress(text)) {
      const reading = readerOf(this.#names, 'model')(text);
      const [file] = 'fault' in reading ? match(text, this.modelFiles) : [];
      return file ? { fault: `write ${file.name} for ${file.label}` } : reading;
    }
    // After an id in the dats come its changes, such as its clothes.
    const address = text.replace(/^(0x\S+) .*/is, '$1').toLowerCase();
    const exists = this.modelFiles.some(({ name }) => name.toLowerCase() === address);
    return exists ? { name: text } : { fault: `there is no model ${JSON.stringify(text)}` };
  };
}
