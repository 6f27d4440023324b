import { fits, shorten } from '@portalspace/protocol';

/** Schemas belong to no world, so the runner whose plugin's code was entered last is the one that is told. */
let listener: ((warning: string) => void) | undefined;

export function listenForCuts(warn: (warning: string) => void): void {
  listener = warn;
}

/** Too long a text is cut and reported, since it may come from a player and must not make a handler fail. */
export function cut(text: string, lengthMax: number): string {
  if (!fits(text, lengthMax)) listener?.(`a text was cut to ${lengthMax} characters, which is the most in its place`);
  return shorten(text, lengthMax);
}
