// Adds the model files that a builder has dropped or chosen to the library.
import type { Actions } from './actions.ts';
import type { Link } from './link.ts';
import { type Desk, labelOfModel } from './state.ts';

export interface Uploader {
  /** Each is sent in its turn, and the last is taken up, for the next click to put down. */
  add(files: Iterable<File>): void;
  remove(model: string): void;
}

export function createUploader({ desk, link, actions }: { desk: Desk; link: Link; actions: Actions }): Uploader {
  let queue = Promise.resolve();

  async function send(file: File): Promise<string> {
    const { model, warnings } = await link.upload(file, (share) =>
      desk.set({
        uploading: share < 1 ? `Sending ${file.name}: ${Math.round(100 * share)}%` : `Checking ${file.name}…`,
      }),
    );
    actions.chooseTool('place');
    await actions.takeUp(`Uploads ${model}`, actions.blueprintOf('prop', { model }));
    const remarks = warnings.map((warning) => ` It ${warning.replace(/\.?$/, '.')}`).join('');
    return `${labelOfModel(model, undefined)} is in the library.${remarks}`;
  }

  /** A refusal is told of last, or the next file's progress would hide it. */
  async function sendAll(files: File[]): Promise<void> {
    const [added, refusals]: string[][] = [[], []];
    for (const file of files) {
      await send(file).then(
        (text) => added.push(text),
        ({ message }: Error) => refusals.push(message),
      );
    }
    desk.set({ uploading: undefined });
    if (refusals.length > 0) desk.refuse([...refusals, ...added].join(' '));
    else if (added.length > 0) desk.tell(`${added.join(' ')} Click to put it down.`);
  }

  return {
    add(given) {
      const files = [...given];
      queue = queue.then(() => sendAll(files));
    },
    remove(model) {
      if (!confirm(`Remove ${labelOfModel(model, undefined)} from the server? This cannot be undone.`)) return;
      link.removeUpload(model).then(
        () => actions.chooseTool('place'),
        ({ message }: Error) => desk.refuse(message),
      );
    },
  };
}
