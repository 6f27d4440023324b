export { type Candidate, dependenciesOf, type Evaluation, Instance, type Script } from './instance.ts';
export {
  afterAwake,
  awakeMs,
  endIfHung,
  HANDLER_MS_MAX,
  HANG_MS_MAX,
  isLimited,
  isOverWithin,
  runWithin,
} from './time-limit.ts';
export {
  between,
  check,
  checkFunction,
  checkKey,
  checkMembers,
  color,
  handler,
  label,
  metres,
  name,
  point,
  prose,
  textOf,
} from './checks.ts';
export { cut } from './cuts.ts';
export { Ended, Gone, isEnding, messageOf } from './errors.ts';
export { ENGINE_EVENTS, EventBus } from './events.ts';
export { Journal } from './journal.ts';
export { LoopWatch } from './loop-watch.ts';
export { Owner } from './owner.ts';
export { type Registered, Registry } from './registry.ts';
export { describeError, framesOf, Reporter } from './reporter.ts';
export { Runner, type Work } from './runner.ts';
export { ticksIn, Timers } from './timers.ts';
export { Writes } from './writes.ts';
