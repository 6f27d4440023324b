import type { Session } from '@portalspace/client';

/** An object that always acts as the one that `current` gives, but for what `own` has. */
export function standIn<Target extends object>(current: () => Target, own: Partial<Target> = {}): Target {
  return new Proxy(own as Target, {
    get(_, key) {
      if (Object.hasOwn(own, key)) return Reflect.get(own, key) as unknown;
      const target = current();
      const value: unknown = Reflect.get(target, key);
      return typeof value === 'function' ? (value.bind(target) as unknown) : value;
    },
  });
}

/** The same session, but whoever subscribes through it is unsubscribed when `signal` aborts. */
export function sessionUntil(session: Session, signal: AbortSignal): Session {
  return standIn(() => session, {
    on(name, listener) {
      const stop = session.on(name, listener);
      signal.addEventListener('abort', stop);
      return stop;
    },
  });
}
