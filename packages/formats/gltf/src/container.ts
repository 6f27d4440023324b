// The two forms of a glTF file: JSON text, and glTF Binary, which is a header, that JSON and one buffer.
import type { GLTF } from '@gltf-transform/core';
import { decodeText } from '@portalspace/common';
import { BadModel, checkFileSize, type Limits } from './limits.ts';

export const GLB_HEADER_BYTES = 20;
const CHUNK_HEADER_BYTES = 8;
const GLB_MAGIC = 0x46546c67;

export interface Container {
  json: GLTF.IGLTF;
  buffer?: Uint8Array;
}

/** Nothing unless the bytes start as glTF Binary does. */
export function readGlbHeader(bytes: Uint8Array): { version: number; length: number; jsonEnd: number } | undefined {
  if (bytes.length < GLB_HEADER_BYTES) return undefined;
  const view = new DataView(bytes.buffer, bytes.byteOffset);
  const [magic, version, length, jsonLength] = [0, 4, 8, 12].map((at) => view.getUint32(at, true));
  return magic === GLB_MAGIC ? { version, length, jsonEnd: GLB_HEADER_BYTES + jsonLength } : undefined;
}

function checkVersion(version: unknown): void {
  if (Number(version) !== 2) throw new BadModel(`it is glTF ${String(version)}, and only glTF 2 is read`);
}

function readJson(bytes: Uint8Array): GLTF.IGLTF {
  const opening = new TextDecoder().decode(bytes.subarray(0, 256)).replace(/[\s\0\ufffd]/g, '');
  if (opening.startsWith('versionhttps://git-lfs'))
    throw new BadModel('it is only a Git LFS pointer. Fetch the file itself, with "git lfs pull"');
  const json = opening.startsWith('{') ? (JSON.parse(decodeText(bytes)) as GLTF.IGLTF) : undefined;
  if (!json?.asset) throw new BadModel('it is not a .glb file or a .gltf file. Export it as glTF 2.0');
  checkVersion(json.asset.version);
  return json;
}

/** Goes by the content, since downloads often have the other form's extension. */
export function readContainer(bytes: Uint8Array, limits?: Limits): Container {
  checkFileSize(bytes.length, 'it', limits);
  const header = readGlbHeader(bytes);
  if (!header) return { json: readJson(bytes) };
  const { version, length, jsonEnd } = header;
  checkVersion(version);
  if (length > bytes.length) throw new BadModel(`it is cut short, at ${bytes.length} of ${length} bytes`);
  return {
    json: readJson(bytes.subarray(GLB_HEADER_BYTES, jsonEnd)),
    buffer: bytes.subarray(jsonEnd + CHUNK_HEADER_BYTES, length),
  };
}

/** Those of the other files that it refers to, each once. */
export function urisOf({ buffers = [], images = [] }: GLTF.IGLTF): string[] {
  return [...new Set([...buffers, ...images].flatMap(({ uri }) => (uri && !uri.startsWith('data:') ? uri : [])))];
}
