// Between Ink's runtime and plain data. Ink's own saves are larger, and make whole floats into integers.
import { CallStack } from 'inkjs/engine/CallStack';
import { JsonSerialisation } from 'inkjs/engine/JsonSerialisation';
import type { InkObject } from 'inkjs/engine/Object';
import { Path } from 'inkjs/engine/Path';
import { PushPopType } from 'inkjs/engine/PushPop';
import { SimpleJson } from 'inkjs/engine/SimpleJson';
import type { Story } from 'inkjs/engine/Story';
import { FloatValue } from 'inkjs/engine/Value';
import type { CallFrame, InkState, Memory, OfferedChoice } from './memory.ts';
import { readToken, type Token } from './script.ts';

function tokenOf(value: InkObject): Token {
  if (value instanceof FloatValue) return { float: String(value.value) };
  const writer = new SimpleJson.Writer();
  JsonSerialisation.WriteListRuntimeObjs(writer, [value]);
  return (JSON.parse(writer.toString()) as Token[])[0];
}

const tokensOf = (values: Iterable<[string, InkObject]>): Map<string, Token> =>
  new Map(Array.from(values, ([name, value]) => [name, tokenOf(value)]));

export const defaultsOf = ({ variablesState }: Story): Map<string, Token> =>
  tokensOf(variablesState['_defaultGlobalVariables'] as Map<string, InkObject>);

/** Ink takes numbers and booleans for one another. */
export function typeOf(token: Token): string {
  if (typeof token === 'string') return 'text';
  if (typeof token !== 'object' || token.float) return 'number';
  return token.list ? 'list' : 'divert';
}

export function loadInkState({ state }: Story, ink: InkState): void {
  // Its prototype would answer for a variable called `constructor`.
  state.variablesState.SetJsonToken(Object.assign(Object.create(null) as object, ink.variablesState));
  state['_visitCounts'] = new Map(Object.entries(ink.visitCounts));
  state['_turnIndices'] = new Map(Object.entries(ink.turnIndices));
  state.currentTurnIndex = ink.turnIdx;
  state.storySeed = ink.storySeed;
  state.previousRandom = ink.previousRandom;
}

/** Variables of `before` that the story no longer declares are kept, in case the next edit brings them back. */
export function saveInkState(story: Story, before: Memory): Pick<Memory, 'ink' | 'declared'> {
  const { state } = story;
  const defaults = defaultsOf(story);
  const values = [...tokensOf(state.variablesState['_globalVariables'] as Map<string, InkObject>)];
  const changed = values.filter(([name, token]) => JSON.stringify(token) !== JSON.stringify(defaults.get(name)));
  const isDormant = ([name]: [string, unknown]): boolean => !defaults.has(name);
  const declared = [
    ...Object.entries(before.declared ?? {}).filter(isDormant),
    ...changed
      .filter(([name, token]) => typeOf(token) !== typeOf(defaults.get(name)!))
      .map(([name]) => [name, typeOf(defaults.get(name)!)] as const),
  ];
  return {
    ink: {
      variablesState: Object.fromEntries([...Object.entries(before.ink.variablesState).filter(isDormant), ...changed]),
      visitCounts: Object.fromEntries(state['_visitCounts'] as Map<string, number>),
      turnIndices: Object.fromEntries(state['_turnIndices'] as Map<string, number>),
      turnIdx: state.currentTurnIndex,
      storySeed: state.storySeed,
      previousRandom: state.previousRandom,
    },
    declared: declared.length > 0 ? Object.fromEntries(declared) : undefined,
  };
}

export function saveOffers({ currentChoices }: Story): OfferedChoice[] {
  return currentChoices.map(({ text, pathStringOnChoice: path, threadAtGeneration }, index) => {
    const { callstack, previousPointer } = threadAtGeneration!;
    const stack = callstack.map(({ currentPointer, temporaryVariables }, depth): CallFrame => {
      // `$r` is set anew before each use.
      const temporaries = Object.fromEntries(tokensOf([...temporaryVariables].filter(([name]) => name !== '$r')));
      return depth === callstack.length - 1 ? { temporaries } : { at: String(currentPointer.path), temporaries };
    });
    return { id: String(index), text, path, from: String(previousPointer.path ?? ''), stack };
  });
}

/** Does what Ink's `ChooseChoiceIndex` does. */
export function takeOffer(story: Story, { path, from, stack }: OfferedChoice): void {
  const thread = new CallStack.Thread();
  thread.previousPointer = story.PointerAtPath(new Path(from));
  thread.callstack = stack.map(({ at = path, temporaries }) => {
    const element = new CallStack.Element(PushPopType.Tunnel, story.PointerAtPath(new Path(at)), false);
    for (const [name, token] of Object.entries(temporaries)) element.temporaryVariables.set(name, readToken(token));
    return element;
  });
  story.state.callStack.currentThread = thread;
  story.ChoosePath(new Path(path));
}
