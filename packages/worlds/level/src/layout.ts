// A compiled level, as clients fetch it: a layout in JSON, and a file for each piece. Lengths are world metres.
import type { ModelPiece, RemoteFiles, Vec3 } from '@portalspace/space';
import type { Lamp } from '@portalspace/space/scene';

export interface Extent {
  least: Vec3;
  greatest: Vec3;
}

/** Triangles that lie near each other. Its file measures from `origin`, which no other solid has. */
export interface Piece extends Extent {
  origin: Vec3;
}

export interface Sun {
  /** Compass degrees towards it, and degrees above the horizon. */
  heading: number;
  pitch: number;
  color: Vec3;
}

export interface Layout extends Extent {
  /** Files hold positions as whole numbers of these. A power of two, so that pieces meet exactly. */
  unitsPerMeter: number;
  /** What is drawn. Each has a file for every detail, the finest first, which strays from the original by so much. */
  pieces: (Piece & { errorsMeters: number[] })[];
  /** What collides. */
  solids: Piece[];
  paints: Pick<ModelPiece, 'image' | 'repeats' | 'wraps' | 'alpha' | 'luminosity' | 'finish'>[];
  lamps: Lamp[];
  sun?: Sun;
}

export const LAYOUT_FILE = 'layout';
export const pieceFile = (piece: number, detail: number): string => `piece-${piece}-${detail}`;
export const solidFile = (solid: number): string => `solid-${solid}`;

export async function fetchPart({ fetchFile }: RemoteFiles, name: string): Promise<Uint8Array> {
  const bytes = await fetchFile(name);
  if (!bytes) throw new Error(`The server has no part of its level named ${name}.`);
  return bytes;
}

export async function fetchLayout(files: RemoteFiles): Promise<Layout> {
  return JSON.parse(new TextDecoder().decode(await fetchPart(files, LAYOUT_FILE))) as Layout;
}
