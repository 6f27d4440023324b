// Unsaved text. It outlasts the editor, the connection and the page.
import type { ScriptText } from '@portalspace/protocol';

export interface Draft {
  text: ScriptText;
  /** The saved script that it was written over. */
  base: ScriptText | undefined;
}

/** Those that the browser has refused to store. They last as long as the page, which asks before it closes. */
const unstored = new Map<string, Draft>();

addEventListener('beforeunload', (event) => unstored.size > 0 && event.preventDefault());

const keyOf = (id: string): string => `portalspace script ${location.pathname} ${id}`;

export function findDraft(id: string): Draft | undefined {
  try {
    return unstored.get(id) ?? (JSON.parse(localStorage.getItem(keyOf(id)) ?? 'null') as Draft | null) ?? undefined;
  } catch {
    return undefined;
  }
}

/** Without a draft, it forgets the one that was there. */
export function keepDraft(id: string, draft: Draft | undefined): void {
  unstored.delete(id);
  try {
    if (draft) localStorage.setItem(keyOf(id), JSON.stringify(draft));
    else localStorage.removeItem(keyOf(id));
  } catch {
    if (draft) unstored.set(id, draft);
  }
}
