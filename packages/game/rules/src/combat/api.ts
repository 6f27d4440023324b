import {
  type Cancellable,
  type Color,
  defineEvent,
  defineService,
  type Player,
  type PluginContext,
  type Sound,
  type SpawnedEntity,
  type Where,
} from 'portalspace';

/** Every player is one, and so is any entity that has been enlisted. */
export type Fighter = Player | SpawnedEntity;

export interface Weapon {
  /** A blow does from 80% to 120% of this, and one in ten does double. */
  readonly damage: number;
  /** Metres between the two. */
  readonly range: number;
  readonly cooldownSeconds: number;
  /** Makes it ranged: the model of what flies. */
  readonly projectile?: string;
}

export interface FighterStats {
  readonly health: number;
  /** Taken off all damage, down to 1. Default 0. */
  readonly armour?: number;
  /** Without one it cannot attack. */
  readonly weapon?: Weapon;
  /** Of what flies off when it is hit. */
  readonly splash?: Color;
  /** A file is looked for in the folder of the plugin that enlists it. */
  readonly sounds?: { readonly attack?: Sound; readonly hurt?: Sound; readonly death?: Sound };
}

export interface Combat {
  /** Gives an entity health until `owner` ends. When it dies it lies for three seconds, and is removed. */
  enlist(owner: PluginContext, entity: SpawnedEntity, stats: FighterStats): void;
  /** Gives players the attack key and a health bar. Otherwise they get those when the first entity is enlisted. */
  arm(): void;
  /** Nothing for one that is no fighter. The dead have 0. */
  healthOf(fighter: Fighter): { now: number; max: number } | undefined;
  /** Shortest range first. */
  weaponsOf(fighter: Fighter): Weapon[];
  armourOf(fighter: Fighter): number;
  /** Whether both are alive, and the rules let the one hurt the other. Never while either is a player who is not `ready`. */
  canHurt(attacker: Fighter, target: Fighter): boolean;
  /**
   * Winds up and strikes, unless it is cooling down. The target can step out of range meanwhile. Returns whether the
   * target is in range and in sight.
   */
  attack(attacker: SpawnedEntity, target: Fighter): boolean;
  /** Returns how much health was lost. With `by`, only if `canHurt` allows it. A player who is not `ready` loses none. */
  damage(target: Fighter, amount: number, by?: Fighter): number;
  /** Returns how much health was gained. The dead gain none. */
  heal(target: Fighter, amount: number): number;
}
export const Combat = defineService<Combat>('combat');

/** Decides who may hurt whom. `allowed` starts false between players, unless the operator has set `pvp`. */
export interface Targeting {
  readonly attacker: Fighter;
  readonly target: Fighter;
  allowed: boolean;
}
export const Targeting = defineEvent<Targeting>('combat.targeting');

/** Gathers what a player fights with, whenever that is needed. With no melee weapon they use their fists. */
export interface Outfitting {
  readonly player: Player;
  readonly weapons: Weapon[];
  armour: number;
}
export const Outfitting = defineEvent<Outfitting>('combat.outfitting');

/** Health is about to be lost. Armour has been taken off `amount`, and a handler may change it. */
export interface Damaging extends Cancellable {
  readonly target: Fighter;
  readonly by: Fighter | undefined;
  amount: number;
}
export const Damaging = defineEvent<Damaging>('combat.damaging');

/** Health has been lost. */
export interface Damaged {
  readonly target: Fighter;
  readonly by: Fighter | undefined;
  readonly amount: number;
}
export const Damaged = defineEvent<Damaged>('combat.damaged');

/** A blow is about to kill. Cancelling leaves the victim with 1 health. */
export interface Dying extends Cancellable {
  readonly victim: Fighter;
  readonly by: Fighter | undefined;
  /** Where a player comes back. It starts as the spawn point. */
  respawnAt: Where;
}
export const Dying = defineEvent<Dying>('combat.dying');

export interface Died {
  readonly victim: Fighter;
  readonly by: Fighter | undefined;
  /** Those who share the credit: every player who hurt it, and, if there is one, all others within 20 m. */
  readonly party: readonly Player[];
}
export const Died = defineEvent<Died>('combat.died');
