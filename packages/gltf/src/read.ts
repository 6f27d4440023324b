import { Accessor, type Document, type GLTF, Logger, WebIO } from '@gltf-transform/core';
import { KHRMaterialsUnlit, KHRMeshQuantization, KHRTextureTransform } from '@gltf-transform/extensions';
import { BadModel, checkFileSize, expectWithin } from './limits.ts';

const EXTENSIONS = [KHRMaterialsUnlit, KHRMeshQuantization, KHRTextureTransform];
const HEADER_BYTES = 20;

function readJson(bytes: Uint8Array): GLTF.IGLTF {
  const text = (start: number, end: number): string => new TextDecoder().decode(bytes.subarray(start, end));
  checkFileSize(bytes.length);
  if (bytes.length < HEADER_BYTES || text(0, 4) !== 'glTF')
    throw new BadModel('it is not a .glb file. Export it as glTF Binary');
  const header = new DataView(bytes.buffer, bytes.byteOffset);
  const [version, length, jsonLength] = [4, 8, 12].map((at) => header.getUint32(at, true));
  if (version !== 2) throw new BadModel(`it is glTF ${version}, and only glTF 2 is read`);
  if (length > bytes.length) throw new BadModel(`it is cut short, at ${bytes.length} of ${length} bytes`);
  return JSON.parse(text(HEADER_BYTES, HEADER_BYTES + jsonLength)) as GLTF.IGLTF;
}

/** Whatever the library would report obscurely, or would try to allocate. */
function checkJson({
  extensionsRequired = [],
  images = [],
  buffers = [],
  accessors = [],
  nodes = [],
}: GLTF.IGLTF): void {
  const unknown = extensionsRequired.find((name) => !EXTENSIONS.some(({ EXTENSION_NAME }) => EXTENSION_NAME === name));
  if (unknown) throw new BadModel(`it needs the extension ${unknown}. Export it without that`);
  const outside = [...images, ...buffers].find(({ uri }) => uri !== undefined && !uri.startsWith('data:'));
  if (outside) throw new BadModel(`it refers to another file, ${outside.uri}. Export it with everything embedded`);
  expectWithin('nodes', nodes.length);
  const numbers = accessors.reduce((sum, { count, type }) => sum + Math.abs(count) * Accessor.getElementSize(type), 0);
  expectWithin('numbers in its accessors', numbers);
}

/** Reads nothing but these bytes. */
export function readDocument(bytes: Uint8Array): Promise<Document> {
  checkJson(readJson(bytes));
  // The library reads words in place, so they must be aligned.
  return new WebIO()
    .setLogger(new Logger(Logger.Verbosity.SILENT))
    .registerExtensions(EXTENSIONS)
    .readBinary(new Uint8Array(bytes));
}

/** Its elements as plain numbers, whatever their stored type. */
export function numbersOf(accessor: Accessor): Float32Array {
  const size = accessor.getElementSize();
  const numbers = new Float32Array(size * accessor.getCount());
  const element: number[] = [];
  if (!accessor.getNormalized()) numbers.set(accessor.getArray() ?? []);
  else for (let i = 0; i < accessor.getCount(); i++) numbers.set(accessor.getElement(i, element), size * i);
  if (!numbers.every(Number.isFinite)) throw new BadModel('it holds a number that is not finite');
  return numbers;
}
