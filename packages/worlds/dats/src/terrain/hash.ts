/** A hash, taken modulo 2³², as a number in [0, 1). The factor is the format's own, slightly under 2⁻³². */
export function unitOf(hash: number): number {
  return (hash >>> 0) * 2.3283064e-10;
}
