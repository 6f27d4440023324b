export { check, checkFunction, checkKey, checkMembers, handler } from './checks.ts';
export { cut } from './cuts.ts';
export { Ended, Gone, isEnding, messageOf } from './errors.ts';
export type { Evaluator, EvaluatorOptions, PoolLimits, SandboxedText } from './evaluator.ts';
export { ENGINE_EVENTS, EventBus } from './events.ts';
export { Journal } from './journal.ts';
export { Owner, type Work } from './owner.ts';
export { type Registered, Registry } from './registry.ts';
export { describeError, Reporter } from './reporter.ts';
export { assertGranted, GRANTS, type Limits, type Quota, readRights, type Rights, RIGHTS_KEY } from './rights.ts';
export { Runner } from './runner.ts';
export { ticksIn, Timers } from './timers.ts';
export { Writes } from './writes.ts';
export { createContainment } from './containment.ts';
export type { PluginStatus } from './costs.ts';
export { PluginHost } from './host.ts';
export { dependenciesOf, Instance } from './instance.ts';
export type { Offer, Offers } from './lifecycle.ts';
export type { Binding } from './run.ts';
export {
  DEFAULT_BUDGET,
  type Evaluation,
  type Program,
  type Script,
  type ScriptEngine,
  type ScriptHooks,
  type StackReader,
  tooLong,
} from './script-engine.ts';
export { noScripting, type Scripting, workerScripting } from './scripting.ts';
export type { Strays } from './strays.ts';
export { isOverWithin, type Watchdog } from './watchdog.ts';
