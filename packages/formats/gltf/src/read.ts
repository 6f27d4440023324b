import { Accessor, type Document, GLB_BUFFER, type GLTF, Logger, WebIO } from '@gltf-transform/core';
import {
  EXTMeshGPUInstancing,
  EXTMeshoptCompression,
  EXTTextureWebP,
  KHRDracoMeshCompression,
  KHRLightsPunctual,
  KHRMaterialsEmissiveStrength,
  KHRMaterialsPBRSpecularGlossiness,
  KHRMaterialsTransmission,
  KHRMaterialsUnlit,
  KHRMeshQuantization,
  KHRNodeVisibility,
  KHRTextureBasisu,
  KHRTextureTransform,
} from '@gltf-transform/extensions';
import { readContainer, urisOf } from './container.ts';
import { BadModel, expectWithin, type Limits } from './limits.ts';

const EXTENSIONS = [
  EXTMeshGPUInstancing,
  EXTMeshoptCompression,
  EXTTextureWebP,
  KHRDracoMeshCompression,
  KHRLightsPunctual,
  KHRMaterialsEmissiveStrength,
  KHRMaterialsPBRSpecularGlossiness,
  KHRMaterialsTransmission,
  KHRMaterialsUnlit,
  KHRMeshQuantization,
  KHRNodeVisibility,
  KHRTextureBasisu,
  KHRTextureTransform,
];
/** These refine only a lighting that we do not have, so a file can be drawn without them even if it requires them. */
const LIGHTING_EXTENSION = /^KHR_(?:materials|lights)_/;
/** `vrm/` reads these from the JSON. */
const VRM_EXTENSION = /^VRM(?:$|C_)/;
const DRACO = KHRDracoMeshCompression.EXTENSION_NAME;
const MESHOPT = EXTMeshoptCompression.EXTENSION_NAME;
/** The same extension as Khronos ratified it. The decoder reads both, but the library knows only the first name. */
const RATIFIED_MESHOPT = 'KHR_meshopt_compression';

/** Lists the extensions as the library needs them listed. */
function adaptExtensions(json: GLTF.IGLTF): void {
  const adapt = (names: string[] = []): string[] => names.map((name) => (name === RATIFIED_MESHOPT ? MESHOPT : name));
  json.extensionsUsed = [...adapt(json.extensionsUsed), ...adapt(json.extensionsRequired)];
  json.extensionsRequired = adapt(json.extensionsRequired).filter(
    (name) => !LIGHTING_EXTENSION.test(name) && !VRM_EXTENSION.test(name),
  );
  for (const { extensions } of [...(json.buffers ?? []), ...(json.bufferViews ?? [])])
    if (extensions?.[RATIFIED_MESHOPT]) extensions[MESHOPT] = extensions[RATIFIED_MESHOPT];
}

/** Early VRM exporters wrote -1 for an index that they had no use for. */
function dropUnusedIndices({ extensions, meshes = [], nodes = [], skins = [] }: GLTF.IGLTF): void {
  if (!extensions?.VRM) return;
  const primitives = meshes.flatMap((mesh) => mesh.primitives);
  for (const owner of [
    ...nodes,
    ...skins,
    ...primitives.flatMap((each) => [each, each.attributes, ...(each.targets ?? [])]),
  ])
    for (const [key, value] of Object.entries(owner)) if (value === -1) Reflect.deleteProperty(owner, key);
}

/** Whatever the library would report obscurely, or would try to allocate. */
function checkJson(json: GLTF.IGLTF, resources: ReadonlyMap<string, Uint8Array>, limits?: Limits): void {
  const { extensionsRequired = [], accessors = [], nodes = [], buffers = [] } = json;
  const unknown = extensionsRequired.find((name) => !EXTENSIONS.some(({ EXTENSION_NAME }) => EXTENSION_NAME === name));
  if (unknown) throw new BadModel(`it needs the extension ${unknown}. Export it without that`);
  const missing = urisOf(json).find((uri) => !resources.has(uri));
  if (missing) throw new BadModel(`it refers to ${missing}, which is missing`);
  for (const { uri = '', byteLength } of buffers) {
    const { length = byteLength } = resources.get(uri) ?? {};
    if (length < byteLength) throw new BadModel(`${uri} is cut short, at ${length} of ${byteLength} bytes`);
  }
  expectWithin('nodes', nodes.length, undefined, limits);
  const numbers = accessors.reduce((sum, { count, type }) => sum + Math.abs(count) * Accessor.getElementSize(type), 0);
  expectWithin('numbers in its accessors', numbers, undefined, limits);
}

async function loadDecoders({ extensionsUsed = [] }: GLTF.IGLTF): Promise<Record<string, unknown>> {
  const decoders: Record<string, unknown> = {};
  if (extensionsUsed.includes(DRACO)) {
    const { default: draco } = await import('draco3dgltf');
    decoders['draco3d.decoder'] = await draco.createDecoderModule();
  }
  if (extensionsUsed.includes(MESHOPT)) {
    const { MeshoptDecoder } = await import('meshoptimizer/decoder');
    await MeshoptDecoder.ready;
    decoders['meshopt.decoder'] = MeshoptDecoder;
  }
  return decoders;
}

/** Reads nothing but what it is given. */
export async function readDocument(
  bytes: Uint8Array,
  resources: ReadonlyMap<string, Uint8Array>,
  limits?: Limits,
): Promise<Document> {
  const { json, buffer = new Uint8Array() } = readContainer(bytes, limits);
  adaptExtensions(json);
  dropUnusedIndices(json);
  checkJson(json, resources, limits);
  // The library reads words in place, so they must be aligned.
  const aligned = [...resources, [GLB_BUFFER, buffer] as const].map(
    ([uri, each]) => [uri, new Uint8Array(each)] as const,
  );
  return new WebIO()
    .setLogger(new Logger(Logger.Verbosity.SILENT))
    .registerExtensions(EXTENSIONS)
    .registerDependencies(await loadDecoders(json))
    .readJSON({ json, resources: Object.fromEntries(aligned) });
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
