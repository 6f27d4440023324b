export interface LazyCode<Code> {
  /** Starts to fetch it, and gives nothing until it has come. */
  peek(): Code | undefined;
  load(): Promise<Code>;
}

const RETRY_MS = 10_000;

/** For code that each frame may want, and can do without. */
export function lazily<Code>(fetchCode: () => Promise<Code>): LazyCode<Code> {
  let code: Code | undefined;
  let dueMs = 0;
  const load = async (): Promise<Code> => (code = await fetchCode());
  return {
    load,
    peek() {
      if (code || performance.now() < dueMs) return code;
      dueMs = Infinity;
      load().catch(() => (dueMs = performance.now() + RETRY_MS));
      return undefined;
    },
  };
}
