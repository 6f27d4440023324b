/** Lets other work run. Awaiting a cached value does not, since it yields only to microtasks. */
export type Pause = () => Promise<void> | void;

/** Counts work done, and returns something to await once there has been enough to call for a pause. */
export type Pacer = (work: number) => Promise<void> | void;

/** A unit is about one triangle's worth, so this is a millisecond or two. */
const WORK_BETWEEN_PAUSES = 500;

export function createPacer(pause?: Pause): Pacer {
  let done = 0;
  return (work) => {
    done += work;
    if (done < WORK_BETWEEN_PAUSES) return undefined;
    done = 0;
    return pause?.();
  };
}
