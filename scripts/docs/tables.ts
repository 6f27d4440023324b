// The members of the public types that are made from a table of values, such as the traits.
import { BODY } from '../../packages/core/sdk/src/bodies.ts';
import * as traits from '../../packages/core/sdk/src/traits.ts';
import type { Value } from '../../packages/core/sdk/src/values.ts';
import { VEHICLE } from '../../packages/core/sdk/src/vehicles.ts';

const TABLES = { ...traits, BODY, VEHICLE } as unknown as Record<string, Record<string, Value | traits.TraitRow>>;

const TYPES = {
  number: 'number',
  integer: 'number',
  fraction: 'number',
  boolean: 'boolean',
  color: 'Color',
  point: 'Point',
  rotation: 'Rotation',
  entity: 'Player | SpawnedEntity',
  model: 'string',
  label: 'string',
  name: 'string',
  text: 'string',
};

const unionOf = (options: readonly (string | boolean)[]): string =>
  options.map((option) => (typeof option === 'string' ? `'${option}'` : option)).join(' | ');

function typeOf(value: Value): string {
  switch (value.kind) {
    case 'oneOf':
      return unionOf(value.options);
    case 'list':
      return `readonly ${typeOf(value.of)}[]`;
    case 'record':
      return value.keys
        ? `Readonly<Partial<Record<${unionOf(value.keys.options)}, ${typeOf(value.of)}>>>`
        : `Readonly<Record<string, ${typeOf(value.of)}>>`;
    case 'object':
      return (
        value.typeName ??
        `{ ${Object.entries(value.of)
          .map(([name, of]) => memberOf(name, of))
          .join('; ')} }`
      );
    case 'either':
      return value.of.map(typeOf).join(' | ');
    default:
      return TYPES[value.kind];
  }
}

function memberOf(name: string, value: Value): string {
  return `${name}${value.isOptional || value.default !== undefined ? '?' : ''}: ${typeOf(value)}`;
}

/** As it would be written in an interface: `tint?: Color`. */
export function memberOfTable(table: string, name: string): string {
  const row = TABLES[table][name];
  return memberOf(name, 'value' in row ? { ...row.value, isOptional: true } : row);
}
