import type { Color, HudElement, Player, PluginContext } from 'portalspace';
import { dollars, payOf, type Shift, takingsOf } from './shift.ts';

export const [GOLD, RED] = ['#ffc61a', '#ff6a5f'];
export const HURRY_SECONDS = 10;
const BOARD_ROWS = 6;

/** Showing the same again sends nothing, so this can run as often as we like. */
export function showMeter({ ui }: PluginContext, player: Player, shift: Shift, task: string): void {
  const items: HudElement[] = [{ type: 'text', text: task }];
  if (shift.clock) {
    const seconds = Math.ceil(shift.clock.secondsLeft);
    const color = seconds > HURRY_SECONDS ? GOLD : RED;
    items.push(
      { type: 'text', size: 'large', color, text: `${seconds} s · ${dollars(payOf(shift))}` },
      { type: 'bar', value: seconds, max: shift.clock.seconds, color },
    );
  }
  ui.show(player, 'meter', { type: 'column', corner: 'top', items });
}

/** Returns a function that shows one player some news for a moment, with a tune. */
export function createBanner(ctx: PluginContext, player: Player): (text: string, color: Color, notes: string) => void {
  let cancel: (() => void) | undefined;
  return (text, color, notes) => {
    ctx.ui.show(player, 'banner', { type: 'text', corner: 'center', size: 'large', text, color });
    ctx.ui.play(player, { type: 'sound', notes, noteSeconds: 0.1, volume: 0.5 });
    cancel?.();
    cancel = ctx.time.after(2, () => ctx.ui.hide(player, 'banner'));
  };
}

export function saveBest(ctx: PluginContext, { id }: Player, takings: number): void {
  ctx.task(() => ctx.worlds.storage.update<number>(`best/${id}`, (best = 0) => Math.max(best, takings)));
}

/** Those who are driving now and the best of all time, with each viewer's own row among them. */
export async function showScoreboard(ctx: PluginContext, shifts: Map<number, Shift>): Promise<void> {
  const top = await ctx.worlds.storage.top('best/', 3);
  const ids = new Set([...shifts.keys(), ...top.map(({ key }) => Number(key))]);
  const scores = await Promise.all(
    [...ids].map(async (id) => {
      const shift = shifts.get(id);
      return {
        id,
        now: shift ? takingsOf(shift) : -1,
        best: (await ctx.worlds.storage.get<number>(`best/${id}`)) ?? 0,
      };
    }),
  );
  scores.sort((a, b) => b.now - a.now || b.best - a.best);
  for (const player of ctx.players.all()) {
    const rows = scores
      .filter(({ id }, rank) => rank < BOARD_ROWS || id === player.id)
      .map(({ id, now, best }) => ({
        cells: [ctx.players.findKnown(id)?.name ?? '?', now < 0 ? '' : dollars(now), dollars(best)],
        highlight: id === player.id,
      }));
    const columns = ['Driver', { label: 'Chain', align: 'right' }, { label: 'Best', align: 'right' }] as const;
    ctx.ui.show(player, 'scores', { type: 'table', corner: 'top-right', columns, rows });
  }
}
