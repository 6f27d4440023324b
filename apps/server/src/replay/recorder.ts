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

export interface Recorder {
  /** A track for a world or an instance that is opening. */
  begin(id: string, world: ServedWorld, seed: number): Journal;
  end(id: string): void;
  /** What is open of this world cannot be replayed beyond here. */
  filesChanged(world: ServedWorld): void;
  close(): Promise<void>;
}

interface Track {
  world: ServedWorld;
  /** From its first tick on. */
  number: number | undefined;
}

/** Refuses to write over an earlier recording, or any other file that holds something. */
export async function startRecording(path: string, worlds: readonly ServedWorld[], log: Logger): Promise<Recorder> {
  const hashes = new Map<ServedWorld, string>();
  for (const world of worlds) {
    const dats = world.opened.dats?.folder;
    if (dats) hashes.set(world, await hashDats(dats));
  }
  const file = await open(path, 'a').catch((error: unknown) =>
    Promise.reject(new Refusal(`--record ${path} ${describeFileError(error)}`)),
  );
  if ((await file.stat()).size > 0) {
    await file.close();
    throw new Refusal(`--record ${path} already exists. Remove it, or choose another name.`);
  }
  const stream = file.createWriteStream();
  const tracks = new Map<string, Track>();
  let tracksBegun = 0;
  let recording = true;

  function stop(why: string): void {
    if (recording) log.error({ file: path }, `The recording has stopped: ${why}`);
    recording = false;
  }
  stream.on('error', (error) => stop(`it ${describeFileError(error)}`));

  function write(lines: string): void {
    if (!recording) return;
    stream.write(lines);
    if (stream.bytesWritten > RECORDING_BYTES_MAX) stop('it has reached 4 GiB.');
    if (stream.writableLength > UNWRITTEN_BYTES_MAX) stop('the disk cannot keep up.');
  }

  function headerOf(id: string, { world, number }: Track, seed: number): z.infer<typeof headerSchema> {
    const { dats, fileRevision } = world.opened;
    const made = dats?.folder
      ? { world: { ...world.entry, type: 'dats', folder: dats.folder.path } as const, sha256: hashes.get(world) }
      : { world: world.entry, fileRevision };
    return { format: RECORDING_FORMAT, version: VERSION, track: number!, id, seed, ...made };
  }

  function end(id: string): void {
    const number = tracks.get(id)?.number;
    tracks.delete(id);
    if (number !== undefined) write(`{"ended":${number}}\n`);
  }

  return {
    begin(id, world, seed) {
      const track: Track = { world, number: undefined };
      const isOn = (): boolean => recording && tracks.get(id) === track;
      let commands: string[] = [];
      tracks.set(id, track);
      return {
        command(command) {
          if (isOn()) commands.push(JSON.stringify(recordedFormOf(command)));
        },
        stepped(sim) {
          if (!isOn()) return;
          // Held back until now, so that a server that fails to start leaves nothing in the way of the next try.
          if (track.number === undefined) {
            track.number = tracksBegun++;
            write(`${JSON.stringify(headerOf(id, track, seed))}\n`);
          }
          const which = track.number > 0 ? `"track":${track.number},` : '';
          write(`{${which}"tick":${sim.tick},"hash":"${hashSimulation(sim)}","commands":[${commands.join()}]}\n`);
          commands = [];
        },
      };
    },
    end,
    filesChanged(world) {
      for (const [id, track] of tracks) {
        if (track.world !== world) continue;
        end(id);
        log.warn({ file: path }, `The recording of ${id} ends here, since its files have changed`);
      }
    },
    // A failure has been logged already.
    close() {
      recording = false;
      return finished(stream.end()).catch(() => undefined);
    },
  };
}
