// The only part of the tree editor that all of build mode loads.
import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { ToolMaker } from '../tool.ts';
import type { TreeEditor } from './editor.tsx';

export const createTreeTool: ToolMaker = (parts) => {
  let editor: TreeEditor | undefined;

  function Panel(): JSX.Element {
    const [hasFailed, setFailed] = useState(false);
    useEffect(() => {
      // Plugins' trees come and go.
      parts.link.fetchCatalogue();
      import('./editor.tsx').then(
        ({ createTreeEditor }) => {
          editor ??= createTreeEditor(parts);
          parts.desk.set({});
        },
        () => setFailed(true),
      );
    }, []);
    if (editor) return <editor.Panel />;
    return <p class="aside">{hasFailed ? 'The editor could not be loaded. Reload the page.' : 'Loading…'}</p>;
  }

  return {
    label: 'Animate',
    icon: 'M3 4h7v5H3ZM14 15h7v5h-7ZM10 6.5h7.5V12M15 10l2.5 2.5L20 10M14 17.5H6.5V12M4 14l2.5-2.5L9 14',
    Panel,
    hints: () => [],
    keys: { KeyZ: (shift) => editor?.step(shift ? 'redo' : 'undo') ?? false },
  };
};
