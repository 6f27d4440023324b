import { DIALOG_LIMITS, distance, type Player, type PluginContext, type Scope, type SpawnedEntity } from 'portalspace';
import type { Turn, TurnResult } from './interpreter.ts';
import { readLarge, writeLarge } from './large-values.ts';
import { type LoadedStory, type Library, report } from './library.ts';
import { type MemoryV1, type Memory, type OfferedChoice, type Bookmark, placeIn, withPlace } from './memory.ts';

const EARSHOT_METERS = 7;
const FAREWELL = { id: 'farewell', text: 'Goodbye' };

/** Thrown to undo the part of a long turn that has been told. */
class Unfinished extends Error {}

export interface Topic {
  story: string;
  /** Empty for the top. */
  knot: string;
  speaker: SpawnedEntity | undefined;
}

/** One player's conversation. All that it has come to is in storage, so it can be cut off at any moment. */
export class Conversation {
  readonly #scope: Scope;
  readonly #library: Library;
  readonly #player: Player;
  readonly #topic: Topic;
  /** The link has dropped since the last answer, so it may be that they never saw what they are being asked. */
  #wasCutOff = false;

  constructor(ctx: PluginContext, library: Library, player: Player, topic: Topic) {
    this.#scope = ctx.scope();
    this.#library = library;
    this.#player = player;
    this.#topic = topic;
  }

  /** Resolves when it is over, or has been left. */
  async hold(): Promise<void> {
    const { signal, time } = this.#scope;
    const { speaker } = this.#topic;
    time.every(0.5, () => {
      if (speaker && (!speaker.exists || distance(speaker.position, this.#player.position) > EARSHOT_METERS))
        this.leave();
    });
    try {
      let place = await this.#open();
      while (place && (place.text || place.offers.length > 0)) {
        const { offers } = place;
        const id = await this.#ask(place);
        if (id === undefined) await this.#scope.inTick(() => this.leave());
        if (id === undefined || offers.length === 0) return;
        place = await this.#scope.inTick(() => this.#choose(id));
      }
    } catch (error) {
      if (!signal.aborted) throw error;
    } finally {
      this.stop();
    }
  }

  /** The player has turned away. */
  leave(): void {
    const loaded = this.#loaded;
    if (loaded && !this.#wasCutOff && !this.#scope.signal.aborted) {
      const memory = this.#recall(loaded);
      const left = loaded.interpreter.leave(this.#player, memory, this.#topic.knot);
      if (left !== memory) this.#keep(left);
    }
    this.stop();
  }

  stop(): void {
    this.#scope.dispose();
  }

  /** It is looked up for each turn, so an edit takes effect at once. */
  get #loaded(): LoadedStory | undefined {
    return this.#library.stories.get(this.#topic.story);
  }

  #recall({ name, interpreter }: LoadedStory): Memory {
    const { storage, random } = this.#scope;
    const stored = readLarge<Memory | MemoryV1>(storage.forPlayer(this.#player), name);
    return stored
      ? interpreter.recall(stored, () => this.#library.baselineOf(name))
      : interpreter.blank(random.integer(0, 99));
  }

  #keep(memory: Memory): void {
    const { storage, transaction } = this.#scope;
    transaction(() => writeLarge(storage.forPlayer(this.#player), this.#topic.story, memory));
  }

  async #open(): Promise<Bookmark | undefined> {
    const loaded = this.#loaded!;
    const { knot } = this.#topic;
    const recalled = this.#recall(loaded);
    const memory = loaded.interpreter.resume(this.#player, recalled, knot);
    const place = placeIn(memory, knot);
    if (!place) return this.#tell(loaded, memory);
    if (place.offers.length === 0) this.#keep(withPlace(memory, knot, undefined));
    else if (memory !== recalled) this.#keep(memory);
    return place;
  }

  async #choose(id: string): Promise<Bookmark | undefined> {
    const loaded = this.#loaded;
    if (!loaded) return undefined;
    const memory = this.#recall(loaded);
    const place = placeIn(memory, this.#topic.knot);
    const offer = place?.offers.find((other) => other.id === id);
    // An edit may have taken that choice away, or all of them.
    return place && !offer ? place : this.#tell(loaded, memory, offer);
  }

  /** What a turn gives and takes is stored with the story's memory of it. If anything fails, none of that happens. */
  async #tell(
    { name, interpreter, faults, owner }: LoadedStory,
    memory: Memory,
    offer?: OfferedChoice,
  ): Promise<Bookmark | undefined> {
    let turn: Turn | undefined;
    const tellSome = (): TurnResult => {
      const told = (turn ??= interpreter.turn(this.#player, memory, this.#topic.knot, offer))();
      if (!told) throw new Unfinished();
      checkSize(told.place);
      this.#keep(told.memory);
      return told;
    };
    const attempt = (): Bookmark | Unfinished | undefined => {
      try {
        const { place, warnings } = this.#scope.transaction(tellSome);
        const fault = warnings.find((warning) => !faults.has(warning));
        if (fault) {
          faults.add(fault);
          report(owner, `The story ${name} has a fault: ${fault}`);
        }
        return place;
      } catch (error) {
        if (error instanceof Unfinished) return error;
        report(owner, `The story ${name} failed: ${(error as Error).message}`);
        if (!this.#player.can('admin'))
          this.#player.tell('The conversation cannot go on just now. You have lost nothing.');
        return undefined;
      }
    };
    let result = attempt();
    while (result instanceof Unfinished) result = await this.#scope.inTick(attempt);
    return result;
  }

  /** Asks again when a dropped link comes back. */
  async #ask(place: Bookmark): Promise<string | undefined> {
    const player = this.#player;
    const choices = (place.offers.length > 0 ? place.offers : [FAREWELL]).map(({ id, text }) => ({ id, label: text }));
    for (;;) {
      const scope = this.#scope.scope();
      let isBack = false;
      const back = new Promise<void>((resolve) => {
        scope.onDispose(resolve);
        scope.events.on('playerResumed', (resumed) => {
          if (resumed !== player) return;
          isBack = this.#wasCutOff = true;
          resolve();
        });
      });
      const id = await scope.ui.ask(player, { title: this.#topic.speaker?.name, text: place.text, choices });
      const isAnswered = id !== undefined || (player.connected && !isBack);
      if (isAnswered) this.#wasCutOff = false;
      else if (!isBack) await this.#awaitReturn(back, place);
      scope.dispose();
      if (isAnswered) return id;
    }
  }

  /** An ending is stored only while its reader is away, so that the next conversation does not start with it otherwise. */
  async #awaitReturn(back: Promise<void>, { text, offers }: Bookmark): Promise<void> {
    const isEnding = offers.length === 0;
    this.#wasCutOff = true;
    this.#changePlace((place) => (isEnding ? { text, offers, taken: [] } : place && { ...place, isUnread: true }));
    await back;
    this.#scope.signal.throwIfAborted();
    if (isEnding) this.#changePlace(() => undefined);
  }

  #changePlace(change: (place: Bookmark | undefined) => Bookmark | undefined): void {
    const { knot } = this.#topic;
    const memory = this.#loaded && this.#recall(this.#loaded);
    if (memory) this.#keep(withPlace(memory, knot, change(placeIn(memory, knot))));
  }
}

function checkSize({ text, offers }: Bookmark): void {
  const length = offers.reduce((sum, offer) => sum + offer.text.length, text.length);
  if (length > DIALOG_LIMITS.characters || offers.length > DIALOG_LIMITS.choices)
    throw new RangeError(
      `one turn has ${length} characters and ${offers.length} choices, and a dialog holds ${DIALOG_LIMITS.characters} and ${DIALOG_LIMITS.choices}`,
    );
}
