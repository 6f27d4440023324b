import type { Player, PluginContext } from 'portalspace';
import { Damaged, Damaging, Died, Dying, type Fighter, Outfitting, Targeting, type Weapon } from './api.ts';
import { showDeath, showHealing, showWound } from './effects.ts';
import type { FighterState } from './state.ts';

const FISTS: Weapon = { damage: 4, range: 2.2, cooldownSeconds: 0.5 };
const PARTY_METERS = 20;
/** Whoever has not been hurt for this long regains a share of their health each second. */
const REST_SECONDS = 7;
const REST_SHARE = 0.05;

/** A player whose page is still loading takes no part: they are not hurt, hurt nobody, and do not rest. */
const isAbsent = (fighter: Fighter): boolean => fighter.kind === 'player' && !fighter.ready;

function checkAmount(amount: number): number {
  if (amount >= 0) return Math.round(amount);
  throw new RangeError(`An amount of health must be 0 or more, and this is ${amount}.`);
}

/** Everyone who has health, and the rules by which they lose and regain it. */
export class Fighters {
  readonly #ctx: PluginContext;
  readonly #pvp: boolean;
  readonly #enlisted = new Map<Fighter, FighterState>();
  readonly #wounded = new Set<FighterState>();

  constructor(ctx: PluginContext, pvp: boolean) {
    this.#ctx = ctx;
    this.#pvp = pvp;
    ctx.time.every(1, () => this.#rest());
  }

  add(given: Pick<FighterState, 'entity' | 'owner' | 'stats' | 'hooks' | 'health'>): FighterState {
    const { entity, owner, stats } = given;
    if (!(stats.health >= 1)) throw new RangeError('A fighter needs a health of 1 or more.');
    const fighter = { ...given, hurtBy: new Set<Player>(), hurtAt: this.#ctx.time.seconds, swingEndsAt: 0, readyAt: 0 };
    owner.onDispose(() => {
      if (this.#enlisted.get(entity) === fighter) this.#enlisted.delete(entity);
      this.#wounded.delete(fighter);
    });
    this.#enlisted.set(entity, fighter);
    if (fighter.health < stats.health) this.#wounded.add(fighter);
    return fighter;
  }

  get(entity: Fighter): FighterState | undefined {
    return entity.exists ? this.#enlisted.get(entity) : undefined;
  }

  living(entity: Fighter): FighterState | undefined {
    const fighter = this.get(entity);
    return fighter && fighter.health > 0 ? fighter : undefined;
  }

  outfitOf(entity: Fighter): { weapons: Weapon[]; armour: number } {
    if (entity.kind === 'spawned') {
      const { weapon, armour = 0 } = this.get(entity)?.stats ?? {};
      return { weapons: weapon ? [weapon] : [], armour };
    }
    const { weapons, armour } = this.#ctx.events.emit(Outfitting, { player: entity, weapons: [], armour: 0 });
    if (weapons.every(({ projectile }) => projectile)) weapons.push(FISTS);
    return { weapons: weapons.toSorted((a, b) => a.range - b.range), armour };
  }

  canHurt(attacker: Fighter, target: Fighter): boolean {
    if (attacker === target || !this.living(target) || this.get(attacker)?.health === 0) return false;
    if (isAbsent(attacker) || isAbsent(target)) return false;
    const allowed = this.#pvp || attacker.kind !== 'player' || target.kind !== 'player';
    return this.#ctx.events.emit(Targeting, { attacker, target, allowed }).allowed;
  }

  damage(target: Fighter, given: number, by: Fighter | undefined): number {
    const { events, time, world } = this.#ctx;
    if (checkAmount(given) === 0 || !this.living(target) || (by ? !this.canHurt(by, target) : isAbsent(target)))
      return 0;
    const asked = Math.max(1, Math.round(given - this.outfitOf(target).armour));
    const blow = events.emit(Damaging, { target, by, amount: asked, cancelled: false });
    // Any handler may have killed or removed it.
    const victim = this.living(target);
    if (blow.cancelled || !(blow.amount >= 0.5) || !victim) return 0;
    const fatal = Math.round(blow.amount) >= victim.health;
    const dying = fatal && events.emit(Dying, { victim: target, by, respawnAt: world.spawn, cancelled: false });
    if (!this.living(target)) return 0;
    const dies = dying && !dying.cancelled;
    const amount = Math.min(Math.round(blow.amount), dies ? victim.health : victim.health - 1);
    victim.hurtAt = time.seconds;
    if (by?.kind === 'player') victim.hurtBy.add(by);
    this.setHealth(victim, victim.health - amount);
    showWound(this.#ctx, victim, amount, by);
    if (dies) {
      showDeath(victim);
      victim.hooks.died(dying.respawnAt);
    }
    events.emit(Damaged, { target, by, amount });
    if (dies) events.emit(Died, { victim: target, by, party: this.#takeParty(victim) });
    return amount;
  }

  heal(target: Fighter, given: number): number {
    const fighter = this.living(target);
    const amount = Math.min(checkAmount(given), fighter ? fighter.stats.health - fighter.health : 0);
    if (!fighter || amount === 0) return 0;
    this.setHealth(fighter, fighter.health + amount);
    showHealing(this.#ctx, target, amount);
    return amount;
  }

  setHealth(fighter: FighterState, health: number): void {
    const before = fighter.health;
    this.#ctx.onUndo(() => {
      fighter.health = before;
      if (before < fighter.stats.health) this.#wounded.add(fighter);
    });
    fighter.health = Math.min(health, fighter.stats.health);
    if (fighter.health < fighter.stats.health) this.#wounded.add(fighter);
    else if (this.#wounded.delete(fighter)) fighter.hurtBy.clear();
    fighter.hooks.changed(fighter.health);
  }

  #takeParty({ entity, hurtBy }: FighterState): Player[] {
    const beside = this.#ctx.entities.find({ kind: 'player', near: entity.position, within: PARTY_METERS });
    const party = hurtBy.size > 0 ? new Set([...hurtBy, ...beside]) : [];
    const present = [...party].filter((player) => player.exists && player !== entity);
    hurtBy.clear();
    return present;
  }

  #rest(): void {
    const restedSince = this.#ctx.time.seconds - REST_SECONDS;
    for (const fighter of this.#wounded) {
      if (fighter.hurtAt > restedSince || !this.living(fighter.entity) || isAbsent(fighter.entity)) continue;
      this.setHealth(fighter, fighter.health + Math.ceil(REST_SHARE * fighter.stats.health));
    }
  }
}
