import type { Box } from '@portalspace/mover';
import type { Pathfinder, Surveyor } from '@portalspace/nav';
import type { StartPathfinder } from '../navigation.ts';

interface Asker {
  survey: Surveyor;
  listObstacles(): Box[];
}

const signatureOf = (box: Box): string => JSON.stringify(box);

/**
 * One pathfinder, and so one navmesh, for all the instances of a template. It answers one instance at a time, and
 * between two it forgets only where their obstacles differ, such as a door that is shut in one.
 */
export class SharedPathfinder {
  #pathfinder: Pathfinder | undefined;
  #askers = 0;
  #current: Asker | undefined;
  /** Every obstacle that the navmesh may have in it, and those that it is sure to have. */
  #possible = new Map<string, Box>();
  #certain = new Set<string>();
  /** Settles once the latest query has been handed on, and once it has been answered. */
  #asked: Promise<unknown> = Promise.resolve();
  #answered: Promise<unknown> = Promise.resolve();

  /** Returns what a runtime is given in place of `start`. */
  share(start: StartPathfinder): StartPathfinder {
    return (survey, onDeath, listObstacles) => {
      let isClosed = false;
      const asker: Asker = { survey: (square) => this.#survey(survey, listObstacles, square), listObstacles };
      const pathfinder = (this.#pathfinder ??= start(
        (square) => this.#current!.survey(square),
        onDeath,
        listObstacles,
      ));
      this.#askers++;
      let mine: Promise<unknown> = Promise.resolve();
      return {
        find: (query) => {
          const asked = this.#asked.then(async () => {
            if (this.#current !== asker) await this.#answered;
            if (isClosed) return { answer: undefined };
            if (this.#current !== asker) this.#turnTo(asker, pathfinder);
            const answer = pathfinder.find(query);
            this.#answered = mine = Promise.allSettled([answer]);
            return { answer };
          });
          this.#asked = asked;
          return asked.then(({ answer }) => answer);
        },
        // Another's obstacles are compared when its turn comes.
        forget: (box, isObstacle) => {
          if (!isObstacle || this.#current === asker) pathfinder.forget(box);
        },
        close: async () => {
          isClosed = true;
          if (--this.#askers > 0) {
            await mine;
            return;
          }
          this.#pathfinder = this.#current = undefined;
          await pathfinder.close();
        },
      };
    };
  }

  async #survey(survey: Surveyor, listObstacles: () => Box[], square: Parameters<Surveyor>[0]): ReturnType<Surveyor> {
    const area = await survey(square);
    const now = new Map(listObstacles().map((box) => [signatureOf(box), box]));
    for (const [signature, box] of now) this.#possible.set(signature, box);
    for (const signature of this.#certain) if (!now.has(signature)) this.#certain.delete(signature);
    return area;
  }

  #turnTo(asker: Asker, pathfinder: Pathfinder): void {
    const now = new Map(asker.listObstacles().map((box) => [signatureOf(box), box]));
    for (const [signature, box] of new Map([...this.#possible, ...now]))
      if (!now.has(signature) || !this.#certain.has(signature)) pathfinder.forget(box);
    this.#current = asker;
    this.#possible = now;
    this.#certain = new Set(now.keys());
  }
}
