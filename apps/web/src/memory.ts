export interface Memory {
  get(key: string): string | undefined;
  /** Undefined forgets it. */
  set(key: string, value: string | undefined): void;
}

function createMemory(storage: 'localStorage' | 'sessionStorage'): Memory {
  // Worlds under different paths of one host must not share their players.
  const prefix = `portalspace:${new URL('.', location.href).pathname}:`;
  /** Where storage is blocked or full, this lasts until the page is left. */
  const fallback = new Map<string, string | undefined>();
  function attempt<T>(use: (store: Storage) => T): T | undefined {
    try {
      return use(window[storage]);
    } catch {
      return undefined;
    }
  }
  return {
    get: (key) => attempt((store) => store.getItem(prefix + key)) ?? fallback.get(key),
    set(key, value) {
      fallback.set(key, value);
      attempt((store) => (value === undefined ? store.removeItem(prefix + key) : store.setItem(prefix + key, value)));
    },
  };
}

/** Shared by all tabs, and kept for good. */
export const browserMemory = createMemory('localStorage');
/** This tab's own; it survives a reload. */
export const tabMemory = createMemory('sessionStorage');
