import type { Place, Player, PluginContext, SpawnedEntity } from 'portalspace';
import { BOTH, type FlagState, type Match, type Team, TEAMS } from './state.ts';

const REACH_METERS = 1.6;
/** A dropped flag goes home by itself after this long. */
const RETURN_SECONDS = 20;
/** So that whoever dropped it does not take it straight back. */
const SETTLE_SECONDS = 1.5;
const ON_THE_BACK = { x: 0, y: -0.3, z: 0.3 };

export const isNear = ({ position }: Player, { x, y, z = position.z }: Place): boolean =>
  Math.hypot(position.x - x, position.y - y, position.z - z) < REACH_METERS;

/** The two flags of a match. Their entities are made anew from `match.flags` after each reload. */
export class Flags {
  readonly #ctx: PluginContext;
  readonly #match: Match;
  readonly #entities: Partial<Record<Team, SpawnedEntity>> = {};

  constructor(ctx: PluginContext, match: Match) {
    this.#ctx = ctx;
    this.#match = match;
    for (const team of BOTH) this.#put(team, match.flags[team]);
  }

  carriedBy({ id }: Player): Team | undefined {
    return BOTH.find((team) => this.#match.flags[team].carrier === id);
  }

  /** Where the carrier is, or at home if they are over the water. */
  drop(player: Player): void {
    const team = this.carriedBy(player);
    if (!team) return;
    const { position } = player;
    const floor = this.#ctx.world.castRay(
      { ...position, z: position.z + 1 },
      { ...position, z: -0.5 },
      { filter: () => false },
    );
    this.#put(team, floor ? { dropped: { at: floor.position, secondsAgo: 0 } } : {});
    this.#announce(team, `${player.name} dropped the ${team} flag${floor ? '' : ', and it went home'}.`, 'E4 C4');
  }

  update(seconds: number): void {
    for (const team of BOTH) {
      const { dropped } = this.#match.flags[team];
      if (dropped && (dropped.secondsAgo += seconds) > RETURN_SECONDS) this.#put(team, {});
      for (const player of this.#ctx.players.all()) this.#meet(player, team);
    }
  }

  #homeOf(team: Team): Place {
    return this.#ctx.world.places.get(`${team}-flag`)!;
  }

  #meet(player: Player, team: Team): void {
    const { carrier, dropped } = this.#match.flags[team];
    const member = this.#match.members.get(player.id);
    if (!member || carrier !== undefined || !isNear(player, dropped?.at ?? this.#homeOf(team))) return;
    if (dropped && dropped.secondsAgo < SETTLE_SECONDS) return;
    if (member.team !== team) {
      this.#put(team, { carrier: player.id });
      this.#announce(team, `${player.name} has the ${team} flag!`, 'C5 G5');
    } else if (dropped) {
      this.#put(team, {});
      this.#announce(team, `${player.name} returned the ${team} flag.`, 'G4 C5');
    } else if (this.carriedBy(player)) {
      member.captures++;
      this.#put(TEAMS[team].rival, {});
      this.#announce(team, `${player.name} scores for ${TEAMS[team].name}!`, 'C5 E5 G5 C6:3');
      this.#ctx.ui.play('everyone', {
        type: 'particles',
        at: player,
        color: TEAMS[team].color,
        count: 200,
        speed: 6,
        rise: 5,
        gravity: 9,
        seconds: 2,
      });
    }
  }

  #put(team: Team, state: FlagState): void {
    const { entities, players, ui } = this.#ctx;
    const { name, color } = TEAMS[team];
    const carrier = players.all().find(({ id }) => id === state.carrier);
    this.#match.flags[team] = carrier || state.dropped ? state : {};
    this.#entities[team]?.remove();
    const flag = (this.#entities[team] = entities.spawn({
      model: 'plugin:flags/art/flag.glb',
      at: carrier?.position ?? state.dropped?.at ?? this.#homeOf(team),
      tint: color,
      particles: { color, count: 8, speed: 0.4, rise: 1.2, spread: 0.6 },
      attachment: carrier && { to: carrier, offset: ON_THE_BACK },
    }));
    ui.show('everyone', `${team}-flag`, { type: 'marker', at: flag, label: `${name} flag`, color });
  }

  #announce(team: Team, text: string, notes: string): void {
    this.#ctx.players.tell(text, { color: TEAMS[team].color });
    this.#ctx.ui.play('everyone', { type: 'sound', notes, noteSeconds: 0.1, volume: 0.5 });
  }
}
