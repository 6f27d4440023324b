import type { Player, PluginContext } from 'portalspace';

const MATCH_SIZE = 8;
/** Half the side of the golden square, in metres. */
const GATE_REACH = 4;
const WAIT_SECONDS = { together: 5, alone: 10 };

async function showLeaderboard(ctx: PluginContext): Promise<void> {
  const best = await ctx.worlds.storage.top('wins/');
  const rows = best.map(({ key, value }) => [ctx.players.findKnown(Number(key))?.name ?? '?', value]);
  ctx.ui.show('everyone', 'leaderboard', {
    type: 'table',
    corner: 'top-right',
    title: 'Leaderboard',
    columns: ['Player', 'Wins'],
    rows,
    empty: 'Nobody has won yet.',
  });
}

export function runLobby(ctx: PluginContext): void {
  const gate = ctx.world.places.get('gate')!;
  const leaving = new Set<Player>();
  let waited = 0;

  async function startMatch(players: Player[]): Promise<void> {
    for (const player of players) leaving.add(player);
    try {
      const arena = await ctx.worlds.open('arena');
      await Promise.all(players.filter(({ exists }) => exists).map((player) => player.travel(arena.id)));
    } finally {
      for (const player of players) leaving.delete(player);
    }
  }

  const isAtGate = ({ position: { x, y } }: Player): boolean =>
    Math.max(Math.abs(x - gate.x), Math.abs(y - gate.y)) < GATE_REACH;

  ctx.ui.show('everyone', 'gate', {
    type: 'label',
    at: { ...gate, z: 6.5 },
    text: 'Stand here to play',
    size: 'large',
  });
  ctx.time.every(1, () => {
    const queue = ctx.players.all().filter((player) => isAtGate(player) && !leaving.has(player));
    waited = queue.length > 0 ? waited + 1 : 0;
    const secondsLeft = queue.length >= MATCH_SIZE ? 0 : WAIT_SECONDS[queue.length > 1 ? 'together' : 'alone'] - waited;
    const running = ctx.worlds.list().filter(({ template, players }) => template && players > 0).length;
    const what = queue.length > 1 ? `A match for ${queue.length}` : 'A practice match';
    const idle = `Walk onto the golden square to play.${running > 0 ? ` Matches under way: ${running}.` : ''}`;
    const text = queue.length > 0 ? `${what} starts in ${Math.max(0, secondsLeft)}` : idle;
    ctx.ui.show('everyone', 'queue', { type: 'text', corner: 'top', text });
    if (secondsLeft > 0) return;
    waited = 0;
    ctx.task(() => startMatch(queue.slice(0, MATCH_SIZE)));
  });

  // An empty lobby runs no timers, so whoever comes back renews the board too.
  ctx.players.each(() => showLeaderboard(ctx));
  ctx.time.every(5, () => showLeaderboard(ctx));
}
