import { open } from 'node:fs/promises';
import { finished } from 'node:stream/promises';
import { type Logger, Refusal } from '@portalspace/common';
import { describeFileError } from '@portalspace/common/node';
import type { Journal } from '@portalspace/runtime';
import { hashSimulation } from '@portalspace/sim';
import type { z } from 'zod';
import { VERSION } from '../installation.ts';
import type { ServedWorld } from '../serve/served-world.ts';
import { hashDats, type headerSchema, recordedFormOf, RECORDING_FORMAT } from './recording.ts';

/** At either limit the recording stops, whole up to there, and the server carries on. */
const RECORDING_BYTES_MAX = 4 * 1024 * 1024 * 1024;
const UNWRITTEN_BYTES_MAX = 64 * 1024 * 1024;

export interface Recorder extends Journal {
  close(): Promise<void>;
}

/** Refuses to write over an earlier recording, or any other file that holds something. */
export async function startRecording(
  path: string,
  { entry, opened }: Pick<ServedWorld, 'entry' | 'opened'>,
  seed: number,
  log: Logger,
): Promise<Recorder> {
  const dats = opened.dats?.folder;
  const header: z.infer<typeof headerSchema> = {
    format: RECORDING_FORMAT,
    version: VERSION,
    seed,
    world: dats ? { type: 'dats', folder: dats.path } : entry,
    sha256: dats && (await hashDats(dats)),
  };
  const file = await open(path, 'a').catch((error: unknown) =>
    Promise.reject(new Refusal(`--record ${path} ${describeFileError(error)}`)),
  );
  if ((await file.stat()).size > 0) {
    await file.close();
    throw new Refusal(`--record ${path} already exists. Remove it, or choose another name.`);
  }
  const stream = file.createWriteStream();
  let commands: string[] = [];
  // Held back until the first tick, so that a server that fails to start leaves nothing in the way of the next try.
  let headerLine = `${JSON.stringify(header)}\n`;
  let recording = true;

  function stop(why: string): void {
    if (recording) log.error({ file: path }, `The recording has stopped: ${why}`);
    recording = false;
  }
  stream.on('error', (error) => stop(`it ${describeFileError(error)}`));

  return {
    command(command) {
      if (recording) commands.push(JSON.stringify(recordedFormOf(command)));
    },
    stepped(sim) {
      if (!recording) return;
      stream.write(
        `${headerLine}{"tick":${sim.tick},"hash":"${hashSimulation(sim)}","commands":[${commands.join()}]}\n`,
      );
      headerLine = '';
      commands = [];
      if (stream.bytesWritten > RECORDING_BYTES_MAX) stop('it has reached 4 GiB.');
      if (stream.writableLength > UNWRITTEN_BYTES_MAX) stop('the disk cannot keep up.');
    },
    // A failure has been logged already.
    close: () => finished(stream.end()).catch(() => undefined),
  };
}
