import type { Regl, StencilOptions } from 'regl';

/** Set where the outdoors shows from the viewer's room. */
const OUTDOORS_BIT = 0x40;
/** Set where a visited building's rooms have been drawn. */
const COVERED_BIT = 0x80;
/** The number of the visit whose openings these pixels lie in. */
const VISIT_BITS = 0x3f;

/** A draw passes where the stencil agrees with `ref` in the `test` bits, and then copies the `write` bits of it. */
export interface Stencil {
  ref: number;
  test: number;
  write: number;
}

export const ANYWHERE: Stencil = { ref: 0, test: 0, write: 0 };
export const MARK_OUTDOORS: Stencil = { ref: OUTDOORS_BIT, test: 0, write: OUTDOORS_BIT };
export const IN_OUTDOORS: Stencil = { ref: OUTDOORS_BIT, test: OUTDOORS_BIT, write: 0 };
export const OVER_ROOMS: Stencil = { ref: COVERED_BIT, test: COVERED_BIT, write: 0 };

/** For visit `number`, from 1, when the outdoors is drawn under `outdoors`. */
export function visitStencils(number: number, outdoors: Stencil): Record<'mark' | 'within' | 'cover', Stencil> {
  return {
    mark: { ref: outdoors.ref | number, test: outdoors.test, write: VISIT_BITS },
    within: { ref: number, test: VISIT_BITS, write: 0 },
    cover: { ref: COVERED_BIT | number, test: VISIT_BITS, write: COVERED_BIT },
  };
}

/** Runs draws under a stencil. */
export function createStencilScope(regl: Regl): (stencil: Stencil, draw: () => void) => void {
  const scope = regl({
    stencil: {
      enable: true,
      op: { fail: 'keep', zfail: 'keep', zpass: 'replace' },
      func: (_: unknown, { ref, test }: Stencil) => ({ cmp: 'equal', ref, mask: test }),
      mask: (_: unknown, { write }: Stencil) => write,
    } as unknown as StencilOptions,
  });
  return (stencil, draw) => scope(stencil, draw);
}
