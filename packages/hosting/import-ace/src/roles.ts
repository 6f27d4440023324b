// What a weenie is to a player. A property that is left out has the default that ACE gives it.
import { type Weenie, WeenieType } from './weenies.ts';

export type Role =
  | 'monster'
  | 'person'
  | 'door'
  | 'portal'
  /** A portal that cannot be seen, such as the floor of a pit. */
  | 'unseenPortal'
  | 'chest'
  | 'scenery'
  | 'unseen';

const Physics = { passable: 0x4, noticesTouch: 0x8, notDrawn: 0x20 } as const;
const UNUSABLE = 1;
const LIVING = new Set<number>([WeenieType.creature, WeenieType.vendor, WeenieType.cow]);
/** With no model, only these get a placeholder. */
const NEEDED = new Set<number>([...LIVING, WeenieType.portal, WeenieType.door, WeenieType.chest, WeenieType.switch]);
const Tolerance = { neverFights: 0x1 | 0x80, fightsBack: 0x2 | 0x8 | 0x40 } as const;

export const isLiving = ({ type }: Weenie): boolean => LIVING.has(type);
export const isUsable = ({ usable }: Weenie): boolean => usable !== UNUSABLE;
export const isPassable = ({ passable, physics = 0 }: Weenie): boolean =>
  Boolean(passable ?? physics & Physics.passable);
/** A portal that is linked to one of these leads to it. */
export const isLinkSpot = ({ className }: Weenie): boolean => className === 'portaldestination';

/** A hook is a place for a house's owner to hang something. They are left out, as when the owner has turned them off. */
function isUnseen(weenie: Weenie): boolean {
  const { type, serverOnly, physics = 0, notDrawn = physics & Physics.notDrawn, translucency = 0, setup } = weenie;
  if (serverOnly || notDrawn || type === WeenieType.hook || isLinkSpot(weenie)) return true;
  return !NEEDED.has(type) && (!setup || translucency >= 1);
}

/** A destroyed portal keeps its destination, and answers neither to use nor to touch. */
function roleOfPortal(weenie: Weenie): Role {
  const { admits, physics = 0, noticesTouch = physics & Physics.noticesTouch } = weenie;
  if (isUnseen(weenie)) return admits !== 0 && noticesTouch ? 'unseenPortal' : 'unseen';
  return admits !== 0 && (isUsable(weenie) || noticesTouch) ? 'portal' : 'scenery';
}

export function roleOf(weenie: Weenie): Role {
  const { type, attackable = 1, targeting = 0, looksLikeObject } = weenie;
  if (type === WeenieType.portal || type === WeenieType.housePortal) return roleOfPortal(weenie);
  if (isUnseen(weenie)) return 'unseen';
  if (type === WeenieType.door) return 'door';
  if (type === WeenieType.chest || type === WeenieType.storage) return 'chest';
  if (!isLiving(weenie)) return 'scenery';
  // A few vendors can be attacked too. Nothing here is both, and they are there to be talked to.
  if (type !== WeenieType.vendor && (attackable || targeting !== 0)) return 'monster';
  return looksLikeObject || !isUsable(weenie) ? 'scenery' : 'person';
}

/** Walls, crates and eggs that can be smashed are monsters too. */
export function temperOf({ tolerance = 0, immobile, looksLikeObject, targeting }: Weenie): string {
  if (tolerance & Tolerance.neverFights || immobile || (looksLikeObject && !targeting)) return 'still';
  return tolerance & Tolerance.fightsBack ? 'defensive' : 'hostile';
}
