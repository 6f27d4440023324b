import { cut, isOverWithin, type Runner, type EventBus, type Reporter } from '@portalspace/plugin-host';
import type { Admission } from '@portalspace/sdk';
import type { Place } from '@portalspace/space';
import { readPlace } from '../world/places.ts';
import type { Engine } from '../engine.ts';

interface Needs {
  engine: Engine;
  runner: Runner;
  events: EventBus;
  reporter: Reporter;
}

const ADMISSION_MS_MAX = 5000;
const REASON_LENGTH_MAX = 1024;

export type Applicant = Pick<Admission, 'name' | 'returning' | 'can'>;

export interface Verdict {
  refusal?: string;
  at?: Place;
}

/** Asks each `playerAdmitted` handler in turn. One that fails or hangs keeps nobody out. */
export async function admit({ events, runner, reporter, engine }: Needs, applicant: Applicant): Promise<Verdict> {
  const verdict: Verdict = {};
  const admission: Admission = {
    ...applicant,
    get at() {
      return verdict.at;
    },
    set at(where) {
      verdict.at = where === undefined ? undefined : readPlace(engine, where);
    },
    refuse(reason) {
      verdict.refusal = cut(String(reason ?? 'You may not join.'), REASON_LENGTH_MAX);
    },
  };
  const { watchdog } = runner;
  const endMs = watchdog.awakeMs() + ADMISSION_MS_MAX;
  for (const call of events.callsFor('playerAdmitted', admission)) {
    if (call.owner.plugin.broken) continue;
    if (!(await isOverWithin(watchdog, endMs - watchdog.awakeMs(), runner.finish(call)))) {
      const error = new Error(
        `it had not answered after ${ADMISSION_MS_MAX / 1000} s, so ${applicant.name} was let in`,
      );
      reporter.failure(call.owner.plugin, call.what, error);
      break;
    }
    if (verdict.refusal !== undefined) break;
  }
  return { ...verdict };
}
