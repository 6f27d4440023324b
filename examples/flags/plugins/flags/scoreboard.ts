import type { PluginContext } from 'portalspace';
import { type Match, scoreOf, type Team, TEAMS, winnerOf } from './state.ts';

function bannerOf(match: Match): string | undefined {
  if (match.phase === 'warm-up') return `Get ready: ${Math.ceil(match.secondsLeft)}`;
  const winner = winnerOf(match);
  return match.phase === 'over' ? (winner ? `${TEAMS[winner].name} wins!` : 'A draw!') : undefined;
}

/** Showing the same again sends nothing, so this can run as often as we like. */
export function showScoreboard({ ui, players }: PluginContext, match: Match): void {
  const seconds = match.phase === 'playing' ? Math.ceil(match.secondsLeft) : 0;
  const clock = seconds > 0 ? `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}` : '–';
  const score = (team: Team) =>
    ({
      type: 'text',
      size: 'large',
      color: TEAMS[team].color,
      text: `${TEAMS[team].name} ${scoreOf(match, team)}`,
    }) as const;
  ui.show('everyone', 'score', {
    type: 'row',
    corner: 'top',
    items: [score('red'), { type: 'text', text: clock }, score('blue')],
  });

  const members = [...match.members].toSorted(([, a], [, b]) => b.captures - a.captures || b.tags - a.tags);
  for (const player of players.all()) {
    const rows = members.map(([id, { name, team, captures, tags }]) => ({
      cells: [name, captures, tags],
      color: TEAMS[team].color,
      highlight: id === player.id,
    }));
    ui.show(player, 'players', { type: 'table', corner: 'top-right', columns: ['Player', 'Flags', 'Tags'], rows });
  }

  const text = bannerOf(match);
  if (text) ui.show('everyone', 'banner', { type: 'text', corner: 'center', size: 'large', text });
  else ui.hide('everyone', 'banner');
}
