import type { Story } from 'inkjs/full';
import type { Player } from 'portalspace';
import type { InkValue } from './api.ts';
import { describeInkError, type Functions } from './compile.ts';
import { memorise, type Memory, recall } from './memory.ts';

/** A turn takes a few hundred. Only a loop with no choice in it gets this far. */
const STEPS_PER_TURN_MAX = 20_000;

/** All that a story says up to its next choices. */
export interface Turn {
  text: string;
  choices: string[];
  /** Ink's state, from which the next turn goes on. */
  state: string;
  memory: Memory;
  error: string | undefined;
}

/** FNV-1a. It only has to tell a text from its next edit. */
function digestOf(text: string): string {
  let hash = 0x811c9dc5;
  for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ text.charCodeAt(i), 0x01000193);
  return (hash >>> 0).toString(16);
}

/** One version of one story. Everyone shares it, and each turn loads its player's state first. */
export class Teller {
  readonly #story: Story;
  readonly #file: string;
  readonly #digest: string;
  readonly #fresh: string;
  #player: Player | undefined;
  #steps = 0;
  #errors: string[] = [];

  constructor(story: Story, file: string, text: string, functions: Functions) {
    this.#story = story;
    this.#file = file;
    this.#digest = digestOf(text);
    this.#fresh = story.state.ToJson();
    story.allowExternalFunctionFallbacks = true;
    story.onError = (message) => void this.#errors.push(message);
    for (const [name, { run, pure }] of Object.entries(functions))
      story.BindExternalFunction(name, (...args: InkValue[]) => run(this.#player!, ...args), pure);
    // Made into Ink's own errors, these get its file and line, and leave it fit to run again.
    const step = story.ContinueSingleStep.bind(story);
    story.ContinueSingleStep = () => {
      try {
        if (++this.#steps > STEPS_PER_TURN_MAX) throw new Error('the story goes round and round without a choice');
        return step();
      } catch (error) {
        return story.Error((error as Error).message);
      }
    };
  }

  /** `seed` starts the story's shuffles for a player whom it has not met. */
  begin(player: Player, memory: Memory | undefined, seed: number, knot: string | undefined): Turn {
    const story = this.#story;
    return this.#take(player, () => {
      story.state.LoadJson(this.#fresh);
      if (memory) story.state.LoadJson(recall(story, this.#fresh, this.#digest, memory));
      else story.state.storySeed = seed;
      if (knot === undefined) return;
      if (!story.KnotContainerWithName(knot.split('.')[0])) throw new Error(`there is no knot "${knot}"`);
      story.ChoosePathString(knot);
    });
  }

  choose(player: Player, { state }: Turn, index: number): Turn {
    return this.#take(player, () => {
      this.#story.state.LoadJson(state);
      this.#story.ChooseChoiceIndex(index);
    });
  }

  #take(player: Player, prepare: () => void): Turn {
    const story = this.#story;
    const lines: string[] = [];
    this.#player = player;
    this.#steps = 0;
    this.#errors = [];
    try {
      prepare();
      while (story.canContinue) lines.push(story.Continue()!.trim());
    } catch (error) {
      this.#errors.push((error as Error).message);
    }
    this.#player = undefined;
    const state = story.state.ToJson();
    const error = this.#errors.at(0);
    return {
      text: lines.filter(Boolean).join('\n'),
      choices: error ? [] : story.currentChoices.map(({ text }) => text),
      state,
      memory: memorise(state, this.#digest),
      error: error && describeInkError(error, this.#file),
    };
  }
}
