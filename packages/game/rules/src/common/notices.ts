import type { Color, Player, PluginContext } from 'portalspace';

export const GOLD: Color = '#ffd866';

/** A few words over a player's own head, which nobody else sees. */
export function showFloater({ ui }: PluginContext, player: Player, text: string, color?: Color): void {
  ui.play(player, { type: 'floater', at: player, text, color });
}

const ANNOUNCEMENT_SECONDS = 5;

/** Shows a line at the top of a player's screen for a moment, in place of the last. */
export function createAnnouncer({ ui, time }: PluginContext): (player: Player, text: string, color?: Color) => void {
  const timers = new WeakMap<Player, () => void>();
  return (player, text, color) => {
    ui.show(player, 'announcement', { type: 'text', text, color, corner: 'top' });
    timers.get(player)?.();
    timers.set(
      player,
      time.after(ANNOUNCEMENT_SECONDS, () => ui.hide(player, 'announcement')),
    );
  };
}
