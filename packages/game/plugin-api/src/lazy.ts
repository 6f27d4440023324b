const STATE = Symbol('state');

interface Lazy<Origin> {
  [STATE]: { origin: Origin; made: Record<string, unknown> };
}

/** What one of those objects was made from. */
export const originOf = <Origin>(object: object): Origin | undefined =>
  (object as Partial<Lazy<Origin>>)[STATE]?.origin;

/** Makes objects whose properties are each made when first read. They spread and list like plain ones. */
export function lazyObjects<Origin, T>(makers: { [Key in keyof T]: (origin: Origin) => T[Key] }): (
  origin: Origin,
) => T {
  const properties: PropertyDescriptorMap = {};
  for (const [key, make] of Object.entries<(origin: Origin) => unknown>(makers)) {
    properties[key] = {
      enumerable: true,
      get(this: Lazy<Origin>): unknown {
        const { origin, made } = this[STATE];
        return (made[key] ??= make(origin));
      },
    };
  }
  return (origin) => Object.defineProperties({ [STATE]: { origin, made: {} } }, properties) as T;
}
