import type { CompiledInk, Player } from 'portalspace';
import type { Functions } from './functions.ts';
import { withMarks } from './marks.ts';
import {
  abandon,
  type Baseline,
  type FunctionCall,
  type MemoryV1,
  type Memory,
  type OfferedChoice,
  type Bookmark,
  placeIn,
  withPlace,
} from './memory.ts';
import { migrate, upgrade } from './migrate.ts';
import { InkRun } from './run.ts';
import { Script } from './script.ts';
import { loadInkState, saveInkState, saveOffers, takeOffer } from './state.ts';

/** All that a story says up to its next choices, and its memory after that. */
export interface TurnResult {
  place: Bookmark;
  memory: Memory;
  warnings: string[];
}

/**
 * Tells a tick's worth of a turn, and returns nothing until the turn is over. Whatever an unfinished call has changed in
 * the game must be undone: the next call does it again.
 */
export type Turn = () => TurnResult | undefined;

const isSame = (a: unknown, b: unknown): boolean => JSON.stringify(a) === JSON.stringify(b);
const destinationOf = ({ path, stack }: OfferedChoice): string => JSON.stringify([path, stack]);

/** Tells one version of one story, from memories and into them. It stores nothing itself. */
export class Interpreter {
  readonly #script: Script;
  readonly #functions: Functions;

  constructor(file: string, digest: string, compiled: CompiledInk, functions: Functions) {
    this.#script = new Script(file, digest, compiled);
    this.#functions = functions;
  }

  baseline(): Baseline {
    return { digest: this.#script.digest, marks: Object.fromEntries(this.#script.marks) };
  }

  /** For a player whom the story has not met. `seed` starts its shuffles. */
  blank(seed: number): Memory {
    const ink = {
      variablesState: {},
      visitCounts: {},
      turnIndices: {},
      turnIdx: -1,
      storySeed: seed,
      previousRandom: 0,
    };
    return { version: 2, digest: this.#script.digest, ink };
  }

  /** What was stored, as it fits this version of the story. */
  recall(stored: Memory | MemoryV1, baseline: () => Baseline | undefined): Memory {
    const memory = stored.version === 1 ? upgrade(this.#script, stored, baseline()) : migrate(this.#script, stored);
    // A conversation that began at another knot may have used up a choice that this one has on offer.
    const isSpent = ({ path }: OfferedChoice): boolean => this.#isOnce(path) && path in memory.ink.visitCounts;
    return Object.entries(memory.places ?? {}).reduce((result, [knot, place]) => {
      const offers = place.offers.filter((offer) => !isSpent(offer));
      if (offers.length === place.offers.length) return result;
      return offers.length > 0 ? withPlace(result, knot, { ...place, offers }) : abandon(result, knot);
    }, memory);
  }

  /** The memory with which to take up a conversation again. It has no place if that should start from the top. */
  resume(player: Player, memory: Memory, knot: string): Memory {
    const place = placeIn(memory, knot);
    if (!place) return memory;
    const { undo, isOld, isUnread, offers } = place;
    if (undo && !undo.saw.every((call) => this.#repeats(player, call))) return undo.before;
    const isOver = !isUnread && offers.length === 1 && this.#isFarewell(player, memory, knot, offers[0]);
    return isOld || isOver ? this.leave(player, memory, knot) : memory;
  }

  /** Ends the conversation if starting it again would offer the same choices anyway, as a shop's does. */
  leave(player: Player, memory: Memory, knot: string): Memory {
    const place = placeIn(memory, knot);
    if (!place) return memory;
    const opening = this.#preview(player, memory, knot);
    const offered = new Set(opening && saveOffers(opening.story).map(destinationOf));
    return place.offers.every((offer) => offered.has(destinationOf(offer)))
      ? withPlace(memory, knot, undefined)
      : memory;
  }

  /** Takes an offer, or without one starts the conversation. */
  turn(player: Player, memory: Memory, knot: string, offer?: OfferedChoice): Turn {
    const run = this.#start(new InkRun(this.#script, this.#functions, player), memory, knot, offer);
    return () => {
      if (!run.deeds.every((call) => this.#repeats(player, call)))
        throw new Error(`${this.#script.file}: the game changed during a long turn`);
      return run.advance() ? this.#conclude(run, memory, knot, offer) : undefined;
    };
  }

  #isOnce(path: string): boolean {
    return this.#script.marks.get(path)?.[0] === 'once';
  }

  #repeats(player: Player, [name, args, result]: FunctionCall): boolean {
    return isSame(this.#functions[name]?.run(player, ...args) ?? null, result);
  }

  #start(run: InkRun, memory: Memory, knot: string, offer?: OfferedChoice): InkRun {
    const { story } = run;
    loadInkState(story, memory.ink);
    if (offer) takeOffer(story, offer);
    else if (knot && !this.#script.has(knot)) throw new Error(`${this.#script.file}: there is no knot "${knot}"`);
    else if (knot) story.ChoosePathString(knot);
    return run;
  }

  /** Whether it ends the conversation without a word. */
  #isFarewell(player: Player, memory: Memory, knot: string, offer: OfferedChoice): boolean {
    const run = this.#preview(player, memory, knot, offer);
    return run?.lines.length === 0 && run.story.currentChoices.length === 0;
  }

  /** What a turn would come to, or nothing if it would change the game or fail on the way. */
  #preview(player: Player, memory: Memory, knot: string, offer?: OfferedChoice): InkRun | undefined {
    function refuse(): never {
      throw new Error('A preview changes nothing.');
    }
    const looking = Object.entries(this.#functions).map(([name, own]) => [
      name,
      own.pure ? own : { ...own, run: refuse },
    ]);
    try {
      const run = new InkRun(this.#script, Object.fromEntries(looking) as Functions, player);
      return this.#start(run, memory, knot, offer).advance() ? run : undefined;
    } catch {
      return undefined;
    }
  }

  #conclude(
    { story, lines, deeds, sights, warnings }: InkRun,
    before: Memory,
    knot: string,
    offer?: OfferedChoice,
  ): TurnResult {
    const kept = saveInkState(story, before);
    const hasActed = deeds.length > 0;
    const canGiveBack = offer && this.#isOnce(offer.path) && isSame(kept.ink.variablesState, before.ink.variablesState);
    const earlier = placeIn(before, knot);
    const place: Bookmark = {
      text: lines.join('\n'),
      offers: saveOffers(story),
      taken: hasActed ? [] : [...(earlier?.taken ?? []), ...(canGiveBack ? [offer.path] : [])],
    };
    // No earlier turn can be undone now. And once this one has given something, another could give it again.
    const settle = (memory: Memory, dropsOthers: boolean): Memory =>
      Object.entries(memory.places ?? {}).reduce(
        (result, [other, parked]) =>
          dropsOthers && other !== knot
            ? abandon(result, other)
            : withPlace(result, other, { ...parked, undo: undefined }),
        memory,
      );
    if (!hasActed && sights.size > 0) place.undo = { saw: [...sights.values()], before: settle(before, false) };
    const memory = withPlace(
      settle({ ...before, ...kept }, hasActed),
      knot,
      place.offers.length > 0 ? place : undefined,
    );
    return { place, memory: withMarks(this.#script, memory), warnings: [...warnings] };
  }
}
