import type { ChunkEdit, ChunkKey, Work } from '@portalspace/space';
import { z } from 'zod';
import type { Entry, VertexGround } from '../entries.ts';
import type { Foundation } from '../foundation.ts';
import type { BuiltPlacement, MapVertex } from '@portalspace/protocol';

/** What a kind of work may ask of the world that it is made in. */
export interface Surroundings {
  readonly foundation: Foundation;
  groundEditsOf(chunk: ChunkKey): ChunkEdit[];
  /** Those of a kind that reach a chunk, or without one all of them, in order of key. */
  worksOf<Value>(kind: string, chunk?: ChunkKey): [key: string, value: Value][];
  /** Those that builders have placed or changed. */
  builtIn(chunk: ChunkKey): BuiltPlacement[];
  groundAt(vertex: MapVertex): Promise<{ original: VertexGround; now: VertexGround } | undefined>;
}

export interface Preparation<Value> {
  /** As it is to be saved. Nothing, for one that is being removed. */
  value: Value | undefined;
  /** What changes in the same step. */
  entries?: Entry[];
  /** Something that the builder must be told. */
  notice?: string;
}

export interface WorkKind<Value extends object = object> {
  /** The name of its list in a file of edits, and in messages. */
  plural: string;
  /** In a world. */
  countMax: number;
  /** Of a value, which has no `key` of its own. */
  schema: z.ZodType<Value>;
  /** Why a key cannot be one of this kind. */
  faultInKey?(key: string): string | undefined;
  /** The chunks that it changes. They are loaded again whenever it does. */
  reach(value: Value): ChunkKey[];
  /** What a chunk's source is given, among its `groundEdits`, for those that reach it. */
  worksIn(chunk: ChunkKey, reaching: [key: string, value: Value][]): Work[];
  /**
   * Completes a value from an order or a file, or throws `Declined`. `before` is what has that key now. An import
   * uses only the value, since its file has the other entries.
   */
  prepare?(
    world: Surroundings,
    key: string,
    before: Value | undefined,
    after: Value | undefined,
    options?: { isImport: boolean },
  ): Promise<Preparation<Value>>;
}

/** A schema for data that has a check of its own. */
export const checkedBy = <Value>(faultIn: (value: unknown) => string | undefined): z.ZodType<Value> =>
  z.custom<Value>().superRefine((value, context) => {
    const message = faultIn(value);
    if (message !== undefined) context.addIssue({ code: 'custom', message });
  });
