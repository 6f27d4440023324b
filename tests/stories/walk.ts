// Seeded random walks through a story, in a world and in plain inkjs side by side.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { Compiler, CompilerOptions } from 'inkjs/full';
import { expect } from 'vitest';
import { startTales } from './support.ts';

const AGAIN = -1;
/** A player is given one of these, and the walk finds out which. */
const STORY_SEEDS = 100;

/** Plain inkjs, which never saves. */
function openPlain(folder: string, file: string) {
  const read = (name: string) => readFileSync(join(folder, name), 'utf8').replace(/^\uFEFF/, '');
  const options = new CompilerOptions(file, [], false, null, {
    ResolveInkFilename: (name) => name,
    LoadInkFileContents: read,
  });
  const story = new Compiler(`${read(file)}\nEXTERNAL note(text)\n`, options).Compile();
  let notes = [];
  story.onError = () => undefined;
  story.allowExternalFunctionFallbacks = true;
  story.BindExternalFunction('note', (text) => void notes.push(text), false);
  function step(choice?: number) {
    if (choice === AGAIN) {
      story.ResetCallstack();
      story.state.GoToStart();
    } else if (choice !== undefined) story.ChooseChoiceIndex(choice);
    const lines = [];
    while (story.canContinue) lines.push(story.Continue().trim());
    return {
      text: lines.filter(Boolean).join('\n'),
      choices: story.currentChoices.map(({ text }) => text),
      notes: [...notes],
    };
  }
  function start(seed: number) {
    story.ResetState();
    story.state.storySeed = seed;
    notes = [];
    return step();
  }
  return { start, step };
}

/** Puts a choice that is never offered before some of the others, which moves them all. */
function pad(text: string, random: (below: number) => number) {
  const padded = text.replace(/^[ \t]*(?:[*+][ \t]*)+/gm, (bullets) =>
    random(3) === 0 ? `${bullets.replaceAll('+', '*')} {false} [Unseen ${random(1e6)}.] -> END\n${bullets}` : bullets,
  );
  return `${padded}\n// ${random(1e6)}\n`;
}

export interface Walk {
  folder: string;
  file: string;
  seed: number;
  turns: number;
  /** Ink seeds a shuffle by its position, so a story that has one differs after an edit. */
  edits?: boolean;
  /** One turn in this many is interrupted. */
  every?: number;
  /** The names of the interruptions. Default: all. */
  only?: string[];
}

/** Resolves with the world's log, and with how many endings it reached. */
export async function expectSameWalk({ folder, file, seed, turns, edits, every = 4, only }: Walk) {
  let state = seed;
  const random = (below: number) => (state = (state * 48271 + 11) % 2147483647) % below;
  const plain = openPlain(folder, file);
  const { world, visit, save } = await startTales(folder);
  const ada = await visit('Ada');
  const original = readFileSync(join(folder, file), 'utf8');
  const interruptions = only?.map((name) => ada.interruptions[name]) ?? Object.values(ada.interruptions);
  if (edits) interruptions.push(...Array(3).fill(() => save(file, pad(original, random))));

  const steps: number[] = [];
  const seen = [];
  let storySeed = 0;
  let expected = plain.start(storySeed);
  function agrees(told) {
    const choices = expected.choices.length > 0 ? expected.choices : expected.text ? ['Goodbye'] : [];
    return isDeepStrictEqual(told, { ...expected, choices });
  }
  function fitsSeed(candidate: number) {
    expected = plain.start(candidate);
    return agrees(seen[0]) && steps.every((step, index) => ((expected = plain.step(step)), agrees(seen[index + 1])));
  }
  let endings = 0;
  let dialog = await ada.talk(file);
  for (let turn = 0; turn < turns; turn++) {
    seen.push({ text: dialog?.text ?? '', choices: dialog?.choices ?? [], notes: ada.notes });
    if (!agrees(seen.at(-1))) {
      const wanted = expected;
      while (++storySeed < STORY_SEEDS && !fitsSeed(storySeed));
      if (storySeed === STORY_SEEDS) expect(seen.at(-1), `turn ${turn} of ${file}`).toEqual(wanted);
    }
    const { length } = expected.choices;
    // To leave the opening choices is to end the conversation.
    if (length > 0 && turn > 0 && steps.at(-1) !== AGAIN && random(every) === 0) {
      await interruptions[random(interruptions.length)]();
      expect(await ada.talk(file), `turn ${turn} of ${file}, resumed`).toEqual(dialog);
    }
    steps.push(length > 0 ? random(length) : AGAIN);
    expected = plain.step(steps.at(-1));
    if (length > 0) dialog = await ada.answer(steps.at(-1));
    else {
      endings++;
      if (dialog) await ada.answer('Goodbye');
      dialog = await ada.talk(file);
    }
  }
  return { world, endings };
}
