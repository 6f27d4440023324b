import type { PluginContext } from 'portalspace';
import type { Definitions } from '../common/definitions.ts';
import { compileStory, type Functions, type Sources, storiesIn } from './compile.ts';
import { Teller } from './teller.ts';

/** A story, and the plugin whose it is. */
export interface Book {
  teller: Teller;
  owner: PluginContext;
}

/** To the log and to the admins in the game, as a plugin's own failures are. */
export function report({ log, players }: PluginContext, text: string): void {
  log.error(text);
  for (const player of players.all()) if (player.can('admin')) player.tell(text);
}

function readFolder(owner: PluginContext, folder: string): Sources {
  const sources = new Map<string, { file: string; text: string }>();
  for (const file of owner.files.list(folder).filter((name) => /^[^.#~].*\.ink$/i.test(name))) {
    try {
      sources.set(file.toLowerCase(), { file, text: owner.files.text(`${folder}/${file}`) });
    } catch (error) {
      report(owner, `A story cannot be used: ${(error as Error).message}`);
    }
  }
  return sources;
}

/** Keeps the stories of one folder in `books`, in step with their files. */
export async function shelve(
  books: Definitions<Book>,
  owner: PluginContext,
  folder: string,
  functions: Functions,
): Promise<void> {
  const shelf = new Map<string, { whole: string; withdraw?: () => void }>();
  const { signal } = owner;

  function compile(ink: typeof import('inkjs/full'), sources: Sources, story: { file: string; whole: string }): void {
    const { file, whole } = story;
    const before = shelf.get(file);
    if (before?.whole === whole) return;
    shelf.set(file, { ...before, whole });
    try {
      const teller = new Teller(compileStory(ink, sources, story, functions), file, whole, functions);
      const scope = owner.scope();
      books.add(scope, file.slice(0, -'.ink'.length).toLowerCase(), { teller, owner });
      before?.withdraw?.();
      shelf.set(file, { whole, withdraw: () => scope.dispose() });
      if (before) owner.log.info(`The story ${file} was reloaded`);
    } catch (error) {
      const note = before?.withdraw ? '\nIts previous version is still told.' : '';
      report(owner, `The story ${file} did not compile: ${(error as Error).message}${note}`);
    }
  }

  async function refresh(): Promise<void> {
    // Loaded only in a world that has stories. The wait also takes compiling out from under a handler's time limit.
    const ink = await import('inkjs/full');
    if (signal.aborted) return;
    const sources = readFolder(owner, folder);
    const stories = storiesIn(sources);
    for (const story of stories) compile(ink, sources, story);
    for (const [file, { withdraw }] of shelf) {
      if (stories.some((story) => story.file === file)) continue;
      withdraw?.();
      shelf.delete(file);
    }
  }

  owner.files.watch(folder, refresh);
  await refresh();
}
