/** Names an event of a plugin's own, and gives it a type. */
export interface EventKey<Event> {
  readonly kind: 'event';
  readonly name: string;
  /** Never set. It carries the type. */
  readonly type?: Event;
}

/** Names a service that one plugin offers to others, and gives it a type. */
export interface ServiceKey<Service> {
  readonly kind: 'service';
  readonly name: string;
  /** Never set. It carries the type. */
  readonly type?: Service;
}

/** Names a value that entities can carry, and gives it a type. */
export interface DataKey<Value> {
  readonly kind: 'data';
  readonly name: string;
  /** Never set. It carries the type. */
  readonly type?: Value;
}

/** Keys with the same name are the same key in every plugin, so start the name with your plugin's: `tour.finished`. */
export function defineEvent<Event>(name: string): EventKey<Event> {
  return { kind: 'event', name };
}

/** Keys of one name are the same key in every plugin. */
export function defineService<Service>(name: string): ServiceKey<Service> {
  return { kind: 'service', name };
}

/** Keys with the same name are the same key in every plugin, so start the name with your plugin's: `combat.health`. */
export function defineData<Value>(name: string): DataKey<Value> {
  return { kind: 'data', name };
}
