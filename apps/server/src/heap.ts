import { setFlagsFromString } from 'node:v8';

/** On a roomy machine V8 lets garbage grow to four times what is in use. This holds for the whole process. */
export function collectGarbageSooner(): void {
  setFlagsFromString('--heap-growing-percent=30');
}

/**
 * Nearly all that a start allocates lives on, which V8 takes as a reason to set 30 MB more aside for new objects. This
 * keeps it from doing so until the returned function is called. A busy server gets that room when it needs it.
 */
export function holdNewSpace(): () => void {
  setFlagsFromString('--semi-space-growth-factor=1');
  return () => setFlagsFromString('--semi-space-growth-factor=2');
}
