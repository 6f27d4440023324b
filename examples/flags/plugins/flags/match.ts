import type { Player, PluginContext } from 'portalspace';
import { Flags, isNear } from './flags.ts';
import { showScoreboard } from './scoreboard.ts';
import { BOTH, type Match, type Member, scoreOf, type Team, TEAMS, winnerOf } from './state.ts';

const STEP_SECONDS = 0.1;
const WARM_UP_SECONDS = 3;
const RESULT_SECONDS = 5;

export function runMatch(ctx: PluginContext, rules: { captures: number; minutes: number }): void {
  const match = ctx.keep<Match>('match', {
    phase: 'warm-up',
    secondsLeft: WARM_UP_SECONDS,
    members: new Map(),
    flags: { red: {}, blue: {} },
  });
  const flags = new Flags(ctx, match);
  const memberOf = ({ id }: Player): Member | undefined => match.members.get(id);
  const sizeOf = (team: Team): number => ctx.players.all().filter((player) => memberOf(player)?.team === team).length;

  function sendHome(player: Player): void {
    flags.drop(player);
    // Side by side, so that nobody lands on a team-mate.
    const home = ctx.world.places.get(`${memberOf(player)!.team}-spawn`)!;
    void player.teleport({ ...home, x: home.x + ctx.random.integer(-2, 2), y: home.y + ctx.random.integer(-1, 1) });
  }

  /** Red's half is the western one. */
  function isFairGame(player: Player): boolean {
    return flags.carriedBy(player) !== undefined || player.position.x > 0 === (memberOf(player)!.team === 'red');
  }

  function judgeTouches(): void {
    const players = ctx.players.all().filter(memberOf);
    const caught = players.filter(isFairGame).flatMap((player) => {
      const by = players.find(
        (other) => memberOf(other)!.team !== memberOf(player)!.team && isNear(other, player.position),
      );
      return by ? [{ player, by }] : [];
    });
    for (const { player, by } of caught) {
      memberOf(by)!.tags++;
      ctx.ui.play('everyone', { type: 'floater', at: player.position, text: 'Tagged!' });
      player.tell(`${by.name} tagged you.`);
      sendHome(player);
    }
    for (const player of players) if (player.swimming) sendHome(player);
  }

  function finish(): void {
    Object.assign(match, { phase: 'over', secondsLeft: RESULT_SECONDS });
    const members = [...match.members];
    const isPractice = BOTH.some((team) => members.every(([, member]) => member.team !== team));
    for (const [id, { team }] of members)
      if (team === winnerOf(match) && !isPractice) ctx.task(() => ctx.worlds.storage.increment(`wins/${id}`));
  }

  ctx.players.each((player, visit) => {
    if (!memberOf(player)) {
      const team = sizeOf('red') <= sizeOf('blue') ? 'red' : 'blue';
      match.members.set(player.id, { name: player.name, team, captures: 0, tags: 0 });
      player.tell(`You are on ${TEAMS[team].name}. Bring the ${TEAMS[team].rival} flag to your own.`, {
        color: TEAMS[team].color,
      });
      sendHome(player);
    }
    const { model, color } = TEAMS[memberOf(player)!.team];
    visit.players.set(player, { model, plate: { color } });
  });
  ctx.chat.addChannel('team', { label: 'Team', groupOf: (player) => memberOf(player)?.team });
  ctx.actions.add('leave', { key: 'KeyL', label: 'Leave the match', run: ({ player }) => player.travel('lobby') });
  ctx.events.on('playerLeft', (player) => flags.drop(player));
  ctx.events.on('playerFell', ({ player }) => sendHome(player));
  ctx.events.on('contact', ({ other, thrower }) => {
    if (thrower && other?.kind === 'player' && memberOf(other)?.team !== memberOf(thrower)?.team) flags.drop(other);
  });

  ctx.time.every(STEP_SECONDS, () => {
    const players = ctx.players.all();
    // The count waits until somebody's page shows the arena.
    if (match.phase !== 'warm-up' || players.some(({ ready }) => ready)) match.secondsLeft -= STEP_SECONDS;
    if (match.phase === 'playing') {
      judgeTouches();
      flags.update(STEP_SECONDS);
      if (match.secondsLeft <= 0 || BOTH.some((team) => scoreOf(match, team) >= rules.captures)) finish();
    } else if (match.secondsLeft <= 0 && match.phase === 'warm-up') {
      Object.assign(match, { phase: 'playing', secondsLeft: 60 * rules.minutes });
    } else if (match.secondsLeft <= 0) {
      match.secondsLeft = RESULT_SECONDS;
      for (const player of players) void player.travel('lobby');
    }
    for (const player of players) ctx.players.set(player, { frozen: match.phase === 'warm-up' });
    showScoreboard(ctx, match);
  });
}
