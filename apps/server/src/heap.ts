import { setFlagsFromString } from 'node:v8';

/** On a roomy machine V8 lets garbage grow to four times what is in use. This holds for the whole process. */
export function collectGarbageSooner(): void {
  setFlagsFromString('--heap-growing-percent=30');
}

/** Undoes what the bin does for the start of a server, so that a busy one gets more room for new objects when it needs it. */
export function letNewSpaceGrow(): void {
  setFlagsFromString('--semi-space-growth-factor=2');
}
