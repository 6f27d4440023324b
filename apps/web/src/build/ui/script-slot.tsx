import { idOfHolder } from '@portalspace/protocol';
import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { Bench } from './bench.ts';

/** The editor, while a script is open. */
export function ScriptSlot(bench: Bench): JSX.Element | null {
  const { desk } = bench;
  const { script } = desk.state;
  const [loaded, setLoaded] = useState<typeof import('../scripts/editor.tsx') | undefined>(undefined);
  useEffect(() => {
    if (!script || loaded) return;
    import('../scripts/editor.tsx').then(setLoaded, () => {
      desk.set({ script: undefined });
      desk.tell('The editor could not be loaded. Reload the page.');
    });
  }, [script]);
  return script && loaded ? <loaded.ScriptEditor key={idOfHolder(script.holder)} bench={bench} open={script} /> : null;
}
