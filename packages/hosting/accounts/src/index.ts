export { Accounts, ACCOUNTS_MAX, isBanned, isMuted } from './accounts.ts';
export { isLoopback, isShared, networkOf } from './addresses.ts';
export { tidyNote } from './audit.ts';
export type { Avatar, Avatars } from './avatars.ts';
export { type Community, createCommunity, isKept, NOT_SAVED } from './community.ts';
export { findPlayers, listSpectators, summarize } from './directory.ts';
export {
  DAY_MS,
  describeEnd,
  DURATION_EXAMPLES,
  DURATION_MS_MAX,
  endAfter,
  formatTime,
  NEVER,
  parseTerms,
} from './durations.ts';
export { Admission, type Credentials } from './admission.ts';
export { Door, type Visit, type Visitor } from './door.ts';
export { atHome, everywhere, NoHome } from './errands.ts';
export type { Claim } from './register.ts';
export { ALONE, type Peers } from './peers.ts';
export { newInviteCode, REVOKED } from './invites.ts';
export { isLocalUrl, linkTo, urlFor } from './links.ts';
export { createModerationPlugin } from './moderation-plugin.ts';
export { noSuchPlayer } from './moderation.ts';
export { type Order, placeOrder, takeOrders, watchOrders } from './orders.ts';
export { type Decision, fail, type Failure } from './decision.ts';
export type { Presence } from './presence.ts';
export { type Rate, RateLimit } from './rate-limit.ts';
export { hashSecret, isSameSecret, newSecret } from './secrets.ts';
export type { Source } from './source.ts';
