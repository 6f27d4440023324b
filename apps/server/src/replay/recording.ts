import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { entrySchema } from '@portalspace/catalog/node';
import type { DatFolder } from '@portalspace/dats/node';
import { boxOfRoot, type Shape } from '@portalspace/mover';
import type { Command } from '@portalspace/sim';
import type { ChunkKey, ChunkEdit } from '@portalspace/space';
import { z } from 'zod';

// A recording is lines of JSON. Each world or instance that ticks is a track: a header, one line for each of its ticks,
// and a last line if it closes. The tracks' lines are mixed in the order in which they happened.

export const RECORDING_FORMAT = 'portalspace-recording';

export const headerSchema = z.object({
  format: z.literal(RECORDING_FORMAT),
  /** Of Portalspace. Another version may move a body differently. */
  version: z.string(),
  /** Counts up from 0. */
  track: z.int().default(0),
  /** Of the world or the instance. */
  id: z.string().default(''),
  seed: z.number(),
  /** As an entry of `worlds`. */
  world: entrySchema,
  /** Of its dats, if it has any. */
  sha256: z.string().optional(),
  /** Of its files, if they are not dats. */
  fileRevision: z.string().optional(),
});

/** Its arrays are in base64. */
type RecordedShape = Pick<Shape, 'rounds'> & { triangles: string; tree: string };

/** A chunk's contents are left out, since they follow from the source and from the edits to its ground. */
export type RecordedCommand =
  | Exclude<Command, { type: 'load' | 'shape' }>
  | { type: 'shape'; model: string; shape?: RecordedShape }
  | { type: 'load'; chunk: ChunkKey; groundEdits?: readonly ChunkEdit[] };

const toBase64 = ({ buffer, byteOffset, byteLength }: Float32Array): string =>
  Buffer.from(buffer, byteOffset, byteLength).toString('base64');
const fromBase64 = (text: string): Float32Array =>
  new Float32Array(Uint8Array.from(Buffer.from(text, 'base64')).buffer);

export function reviveShape({ triangles, tree, rounds }: RecordedShape): Shape {
  const nodes = fromBase64(tree);
  return { triangles: fromBase64(triangles), tree: nodes, box: boxOfRoot(nodes), rounds };
}

export function recordedFormOf(command: Command): RecordedCommand {
  if (command.type === 'shape') {
    const { shape } = command;
    return {
      ...command,
      shape: shape && { triangles: toBase64(shape.triangles), tree: toBase64(shape.tree), rounds: shape.rounds },
    };
  }
  if (command.type !== 'load') return command;
  const { groundEdits } = command.contents;
  return { type: 'load', chunk: command.chunk, groundEdits: groundEdits?.length ? groundEdits : undefined };
}

export const endSchema = z.object({ ended: z.int() });

export const tickSchema = z.object({
  track: z.int().default(0),
  tick: z.number(),
  /** Of the state after the systems ran. */
  hash: z.string(),
  /** What entered the simulation before they did. */
  commands: z.array(z.custom<RecordedCommand>((value) => typeof value === 'object' && value !== null)),
});

/** Of the two files that decide how bodies move, wherever they lie and whatever their dates. */
export async function hashDats({ files }: DatFolder): Promise<string> {
  const hash = createHash('sha256');
  for (const { path } of [files.portal, files.cell])
    for await (const chunk of createReadStream(path)) hash.update(chunk as Buffer);
  return hash.digest('hex');
}
