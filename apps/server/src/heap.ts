import { setFlagsFromString } from 'node:v8';

/** On a roomy machine V8 lets garbage grow to four times what is in use. This holds for the whole process. */
export function collectGarbageSooner(): void {
  setFlagsFromString('--heap-growing-percent=30');
}
