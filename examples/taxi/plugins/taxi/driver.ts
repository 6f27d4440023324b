// One player's game: find a fare, deliver them in time, and find the next.
import { distance, type Player, type PluginContext, type Point, type Scope, type SpawnedEntity } from 'portalspace';
import { bearingOf, lengthOf } from './geometry.ts';
import { createGuide, type Goal } from './guide.ts';
import { createBanner, GOLD, HURRY_SECONDS, RED, saveBest, showMeter } from './hud.ts';
import { dollars, type Fare, payOf, type Shift, takingsOf } from './shift.ts';
import { GREEN, type Stand, type Stands } from './stands.ts';

const STEP_SECONDS = 0.1;
/** A taxi has stopped at a ring if it is this near to its middle, and slower than this. */
const [RING_METERS, STOPPED_SPEED] = [6, 3];
/** Each ride gets this long on top of what its length earns. */
const GRACE_SECONDS = 15;
/** To find the next fare of a chain. */
const SEARCH_SECONDS = 45;
const BACK_SEAT = { x: 0.35, y: -0.85, z: 0.28 };

export interface Driver {
  player: Player;
  cab: SpawnedEntity;
  shift: Shift;
}

export function runDriver(ctx: PluginContext<{ pace: number }>, { player, cab, shift }: Driver, stands: Stands): void {
  const [guide, announce] = [createGuide(ctx, player), createBanner(ctx, player)];
  /** Owns the passenger and the ring that they are bound for. */
  let ride: Scope | undefined;
  let wanted: Stand | undefined;

  const startClock = (seconds: number): void => void (shift.clock = { seconds, secondsLeft: seconds });
  const isAt = (stop: Point): boolean => player.vehicle === cab && distance(cab.position, stop) < RING_METERS;
  const hasStopped = (): boolean => Math.hypot(cab.velocity.x, cab.velocity.y) < STOPPED_SPEED;

  function seat({ model, to }: Fare): Scope {
    const scope = ctx.scope();
    scope.entities.spawn({ model, at: cab.position, scale: 0.8, attachment: { to: cab, offset: BACK_SEAT } });
    const ring = scope.entities.spawn({ model: 'plugin:taxi/art/ring.glb', at: to.stop, tint: GOLD, hidden: true });
    ring.setVisible(player, true);
    return scope;
  }

  async function pickUp(stand: Stand): Promise<void> {
    const { fare, door } = stand;
    stands.close(stand);
    shift.fare = fare;
    startClock(GRACE_SECONDS);
    ride = seat(fare);
    announce(`To ${fare.to.address}, please!`, GOLD, 'C5 G5');
    const route = (await ctx.world.route(door.stop, fare.to.stop)) ?? [door.stop, fare.to.stop];
    // Each fare of a chain is in more of a hurry than the last.
    if (shift.fare === fare) startClock(GRACE_SECONDS + lengthOf(route) / (ctx.settings.pace + shift.chain));
  }

  function endRide(): void {
    ride?.dispose();
    ride = shift.fare = shift.clock = undefined;
  }

  function dropOff({ model, to }: Fare): void {
    const pay = dollars(payOf(shift));
    endRide();
    shift.chain++;
    startClock(SEARCH_SECONDS);
    saveBest(ctx, player, takingsOf(shift));
    announce(`+${pay}! The next pays double.`, GREEN, 'C5 E5 G5 C6:3');
    ctx.ui.play('everyone', { type: 'particles', at: cab, color: GOLD, count: 120, speed: 4, rise: 6, gravity: 9 });
    if (shift.chain > 2) ctx.players.tell(`${player.name} has a chain of ${shift.chain} fares.`, { color: GOLD });
    const passenger = ctx.entities.spawn({ model, at: to.pavement, heading: to.heading });
    passenger.animate('wave');
    ctx.time.after(5, () => passenger.remove());
  }

  function runClock(clock: NonNullable<Shift['clock']>): void {
    const before = Math.ceil(clock.secondsLeft);
    clock.secondsLeft -= STEP_SECONDS;
    if (before <= HURRY_SECONDS && Math.ceil(clock.secondsLeft) < before)
      ctx.ui.play(player, { type: 'sound', notes: 'A5', noteSeconds: 0.05, volume: 0.3 });
    if (clock.secondsLeft > 0) return;
    announce(shift.chain > 0 ? `Too late! That chain made ${dollars(takingsOf(shift))}.` : 'Too late!', RED, 'E4 C4:3');
    endRide();
    shift.chain = 0;
  }

  function findGoal(): Goal | undefined {
    if (shift.fare) return { at: shift.fare.to.stop, label: shift.fare.to.address, color: GOLD };
    const near = stands.near(cab.position);
    const metersTo = ({ door }: Stand): number => distance(door.stop, cab.position);
    const isAhead = ({ door }: Stand): boolean => Math.abs(bearingOf(cab, door.stop)) < 70;
    // It favours one that needs no U-turn, and changes its mind only for one that is much nearer.
    if (!wanted || !near.includes(wanted)) wanted = near.slice(0, 3).find(isAhead) ?? near.at(0);
    else if (metersTo(near[0]) < metersTo(wanted) / 3) wanted = near[0];
    return wanted && { at: wanted.door.stop, label: 'Fare', color: GREEN };
  }

  function describe(goal: Goal | undefined): string {
    if (player.vehicle !== cab) return 'Get back into your taxi';
    if (goal && distance(cab.position, goal.at) < 25) return 'Stop in the ring';
    if (shift.fare) return `Take your fare to ${shift.fare.to.address}`;
    return shift.chain > 0 ? 'Find the next fare to keep your chain' : 'Follow the green arrows to a fare';
  }

  if (shift.fare) ride = seat(shift.fare);
  ctx.time.every(STEP_SECONDS, () => {
    const stand = stands.near(cab.position).at(0);
    if (shift.fare && isAt(shift.fare.to.stop) && hasStopped()) dropOff(shift.fare);
    else if (!shift.fare && stand && isAt(stand.door.stop) && hasStopped()) ctx.task(() => pickUp(stand));
    else if (shift.clock) runClock(shift.clock);

    const goal = findGoal();
    guide(player.vehicle === cab ? goal : undefined);
    if (player.vehicle === cab) ctx.ui.hide(player, 'cab');
    else ctx.ui.show(player, 'cab', { type: 'marker', at: cab, label: 'Your taxi', color: GOLD });
    showMeter(ctx, player, shift, describe(goal));
  });
}
