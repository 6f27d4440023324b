import type { Anchor, HudItem, Player, PluginContext } from 'portalspace';
import { GOLD } from '../common/notices.ts';
import type { Entry } from './journal.ts';

/** More would fill a phone's screen. The others show as these are done. */
const TRACKED_MAX = 3;

function listOf({ quest, step, tally }: Entry): HudItem {
  const value = tally && tally.need > 1 ? `${Math.min(tally.have, tally.need)}/${tally.need}` : undefined;
  const before = quest.steps[quest.steps.indexOf(step) - 1];
  const rows = [...(before ? [{ text: before.text, done: true }] : []), { text: step.text, value }];
  return { type: 'list', title: quest.title, rows, corner: 'top-right' };
}

/** A page follows an entity by itself while that is in sight, so its place matters only roughly. */
function signatureOf(at: Anchor): unknown {
  if (typeof at === 'string' || !('kind' in at)) return at;
  return [at.id, Math.round(at.position.x / 10), Math.round(at.position.y / 10)];
}

/** Returns a function that shows a player's quests. It is called often, and does little when nothing has changed. */
export function createTracker({ ui }: PluginContext, player: Player): (entries: Entry[]) => void {
  let shown = new Map<string, string>();
  return (entries) => {
    const before = shown;
    shown = new Map();
    function show(key: string, item: HudItem, signature: unknown): void {
      shown.set(key, JSON.stringify(signature));
      if (shown.get(key) !== before.get(key)) ui.show(player, key, item);
    }
    for (const entry of entries.slice(0, TRACKED_MAX)) {
      const list = listOf(entry);
      show(entry.id, list, list);
      const { marker: given } = entry.step;
      const { at, label } = (typeof given === 'function' ? given(player) : given) ?? {};
      if (at) show(`${entry.id}/marker`, { type: 'marker', at, label, color: GOLD }, [signatureOf(at), label]);
    }
    for (const key of before.keys()) if (!shown.has(key)) ui.hide(player, key);
  };
}
