import { useEffect, useRef, useState } from 'preact/hooks';
import { repeat } from '../link.ts';

/**
 * Fetches again and again while the component is shown, and at once when one of `inputs` changes. A problem comes with
 * the last answer for the same inputs, so an entity that is gone can still be read.
 */
export function useLive<Answer>(
  pauseMs: number,
  fetchAnswer: () => Promise<Answer> | undefined,
  inputs: unknown[],
): { answer?: Answer; problem?: string } {
  const [state, setState] = useState<{ answer?: Answer; problem?: string }>({});
  const latest = useRef(fetchAnswer);
  latest.current = fetchAnswer;
  useEffect(() => {
    const asking = new AbortController();
    let answer: Answer | undefined;
    async function renew(): Promise<void> {
      const next = await Promise.resolve(latest.current()).then(
        (fetched) => ({ answer: (answer = fetched) }),
        (error: Error) => ({ answer, problem: error.message }),
      );
      if (!asking.signal.aborted) setState(next);
    }
    void repeat(pauseMs, renew, asking.signal);
    return () => asking.abort();
  }, inputs);
  return state;
}
