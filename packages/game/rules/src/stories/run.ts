import { ChoicePoint } from 'inkjs/engine/ChoicePoint';
import { Divert } from 'inkjs/engine/Divert';
import type { Story } from 'inkjs/engine/Story';
import type { Player } from 'portalspace';
import type { InkValue } from './api.ts';
import type { Functions } from './functions.ts';
import type { FunctionCall } from './memory.ts';
import type { Script } from './script.ts';

/** A line takes about ten steps. This many stay far below a handler's time limit, even on a slow machine. */
const STEPS_PER_TICK = 20_000;
const STEPS_MAX = 5_000_000;
/** Ink goes through some lines twice, as it looks ahead. */
const PASSES_MAX = 100;
const ENDLESS = 'the story goes round and round without a choice';
/** Ink's complaints about a missing `-> END`. All that was written has been told by then. */
const LOOSE_END = /^(?:ran out of content|unexpectedly reached end of content)/;

/** Returns a function that sees each step. It throws when the flow circles with no condition that could let it out. */
function watchForLoops({ state }: Story): (step: unknown, depth: number) => void {
  const passes = new Map<Divert, number>();
  let lastDepth = state.callstackDepth;
  return (step, depth) => {
    const isDivert = step instanceof Divert;
    const mayBranch = step instanceof ChoicePoint || (isDivert && (step.isConditional || step.hasVariableTarget));
    if (mayBranch || depth !== lastDepth) passes.clear();
    lastDepth = depth;
    if (!isDivert || mayBranch || step.isExternal) return;
    passes.set(step, (passes.get(step) ?? 0) + 1);
    if (passes.get(step)! > PASSES_MAX) throw new Error(ENDLESS);
  };
}

/** Ink's runtime on its way to the next choices, which may take several ticks. */
export class InkRun {
  readonly story: Story;
  readonly lines: string[] = [];
  /** What the author should know, with files and lines. None of it has stopped the story short. */
  readonly warnings = new Set<string>();
  /** The calls that changed the game, in order. */
  readonly deeds: FunctionCall[] = [];
  /** The calls that only looked, each once. */
  readonly sights = new Map<string, FunctionCall>();
  readonly #script: Script;
  #steps = 0;

  constructor(script: Script, functions: Functions, player: Player) {
    const story = (this.story = script.open());
    this.#script = script;
    for (const [name, { run, pure }] of Object.entries(functions)) {
      const call = (...args: InkValue[]): InkValue | null => {
        const result = run(player, ...args) ?? null;
        if (pure) this.sights.set(JSON.stringify([name, args]), [name, args, result]);
        else this.deeds.push([name, args, result]);
        return result;
      };
      story.BindExternalFunction(name, call, pure);
    }
    story.AddError = (message, isWarning) => {
      if (!isWarning && !LOOSE_END.test(message)) throw new Error(message);
      this.warnings.add(this.#locate(message));
      if (!isWarning) story.state.ForceEnd();
    };
    const watch = watchForLoops(story);
    const perform = story.PerformLogicAndFlowControl.bind(story);
    story.PerformLogicAndFlowControl = (step) => {
      if (++this.#steps > STEPS_MAX) throw new Error(`${ENDLESS}, for over ${STEPS_MAX} steps`);
      watch(step, story.state.callstackDepth);
      return perform(step);
    };
  }

  /** Goes on for a tick's worth, and returns whether it has arrived. Throws an error that names the file and the line. */
  advance(): boolean {
    const { story } = this;
    const end = this.#steps + STEPS_PER_TICK;
    try {
      while (story.canContinue) {
        if (this.#steps >= end) return false;
        story.ContinueAsync(1);
        const line = story.asyncContinueComplete && story.currentText!.trim();
        if (line) this.lines.push(line);
      }
      return true;
    } catch (error) {
      throw new Error(this.#locate((error as Error).message), { cause: error });
    }
  }

  #locate(message: string): string {
    const { currentPointer, previousPointer } = this.story.state;
    return `${this.#script.lineOf(currentPointer.isNull ? previousPointer : currentPointer)}: ${message}`;
  }
}
