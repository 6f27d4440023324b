// Models and levels made of coloured boxes, for the examples. Places are in the world's axes: x east, y north, z up.
import { type Accessor, Document, NodeIO, type Primitive } from '@gltf-transform/core';
import { KHRLightsPunctual } from '@gltf-transform/extensions';

export type Triple = [number, number, number];

export interface Paint {
  /** `0xrrggbb`, in sRGB. */
  color: number;
  /** A PNG that repeats every `TEXTURE_METERS`. */
  image?: Uint8Array;
  glows?: boolean;
}

export interface Box {
  from: Triple;
  to: Triple;
  paint: Paint;
}

/** A place, with `properties` an entity, and with `light` a lamp of that colour. */
export interface Empty {
  name: string;
  at: Triple;
  heading?: number;
  properties?: Record<string, unknown>;
  light?: number;
}

const TEXTURE_METERS = 4;
const LAMP_CANDELA = 10;
/** Counter-clockwise from outside, with the axis that each faces along. A corner's bits are east, north and up. */
const FACES = [
  ['0231', 2, -1],
  ['4576', 2, 1],
  ['0154', 1, -1],
  ['2673', 1, 1],
  ['0462', 0, -1],
  ['1375', 0, 1],
] as const;

const inGltf = ([x, y, z]: number[]): Triple => [x, z, -y];
export const linear = (color: number): Triple =>
  [16, 8, 0].map((shift) => (((color >> shift) & 255) / 255) ** 2.2) as Triple;

/** Centred on x and y, and standing on z. */
export const box = ([x, y, z]: Triple, [width, depth, height]: Triple, paint: Paint): Box => ({
  from: [x - width / 2, y - depth / 2, z],
  to: [x + width / 2, y + depth / 2, z + height],
  paint,
});

function primitiveOf(document: Document, boxes: Box[], { color, image, glows }: Paint): Primitive {
  const [buffer] = document.getRoot().listBuffers();
  const accessor = (type: 'VEC2' | 'VEC3', vectors: number[][]): Accessor =>
    document.createAccessor().setType(type).setArray(Float32Array.from(vectors.flat())).setBuffer(buffer);
  const corners = boxes.flatMap(({ from, to }) =>
    FACES.flatMap(([bits, across, way]) =>
      bits.split('').map((corner) => ({
        across,
        way,
        at: from.map((low, axis) => (Number(corner) & (1 << axis) ? to[axis] : low)),
      })),
    ),
  );
  const indices = Uint16Array.from(
    { length: 1.5 * corners.length },
    (_, at) => 4 * Math.floor(at / 6) + [0, 1, 2, 0, 2, 3][at % 6],
  );
  const material = document
    .createMaterial()
    .setBaseColorFactor([...linear(color), 1])
    .setMetallicFactor(0);
  if (glows) material.setEmissiveFactor(linear(color));
  const primitive = document
    .createPrimitive()
    .setAttribute(
      'POSITION',
      accessor(
        'VEC3',
        corners.map(({ at }) => inGltf(at)),
      ),
    )
    .setAttribute(
      'NORMAL',
      accessor(
        'VEC3',
        corners.map(({ across, way }) => inGltf([0, 0, 0].with(across, way))),
      ),
    )
    .setIndices(document.createAccessor().setArray(indices).setBuffer(buffer))
    .setMaterial(material);
  if (!image) return primitive;
  const known = document
    .getRoot()
    .listTextures()
    .find((texture) => texture.getImage() === image);
  material.setBaseColorTexture(known ?? document.createTexture().setImage(image).setMimeType('image/png'));
  const places = corners.map(({ at, across }) => at.toSpliced(across, 1).map((meters) => meters / TEXTURE_METERS));
  return primitive.setAttribute('TEXCOORD_0', accessor('VEC2', places));
}

export async function writeBoxes(path: string, boxes: Box[], empties: Empty[] = []): Promise<void> {
  const document = new Document();
  document.createBuffer();
  const [scene, mesh] = [document.createScene(), document.createMesh()];
  for (const paint of new Set(boxes.map((one) => one.paint)))
    mesh.addPrimitive(
      primitiveOf(
        document,
        boxes.filter((one) => one.paint === paint),
        paint,
      ),
    );
  scene.addChild(document.createNode('Blocks').setMesh(mesh));
  for (const { name, at, heading = 0, properties = {}, light } of empties) {
    const half = (-heading * Math.PI) / 360;
    const node = document
      .createNode(name)
      .setTranslation(inGltf(at))
      .setRotation([0, Math.sin(half), 0, Math.cos(half)]);
    scene.addChild(node.setExtras(properties));
    if (light === undefined) continue;
    const lamp = document.createExtension(KHRLightsPunctual).createLight().setType('point');
    node.setExtension('KHR_lights_punctual', lamp.setColor(linear(light)).setIntensity(LAMP_CANDELA));
  }
  await new NodeIO().registerExtensions([KHRLightsPunctual]).write(path, document);
}
