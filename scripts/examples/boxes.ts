// Models made of coloured boxes, for the examples. Places are in the world's axes: x east, y north, z up.
import { Document, NodeIO } from '@gltf-transform/core';

type Triple = [number, number, number];

export interface Box {
  from: Triple;
  to: Triple;
  /** `0xrrggbb`, in sRGB. */
  color: number;
}

/** Counter-clockwise from outside. A corner's bits are east, north and up. */
const FACES = ['0231', '4576', '0154', '2673', '0462', '1375'];
const NORMALS: Triple[] = [[0, 0, -1], [0, 0, 1], [0, -1, 0], [0, 1, 0], [-1, 0, 0], [1, 0, 0]];

const inGltf = ([x, y, z]: number[]): Triple => [x, z, -y];
const linear = (color: number): Triple => [16, 8, 0].map((shift) => (((color >> shift) & 255) / 255) ** 2.2) as Triple;

function cornersOf({ from, to }: Box): number[] {
  const cornerOf = (bits: string): Triple => inGltf(from.map((low, axis) => (Number(bits) & (1 << axis) ? to[axis] : low)));
  return FACES.flatMap((face) => face.split('').flatMap(cornerOf));
}

export async function writeBoxes(path: string, boxes: Box[]): Promise<void> {
  const document = new Document();
  const [buffer, mesh] = [document.createBuffer(), document.createMesh()];
  const vectors = (numbers: number[]) => document.createAccessor().setType('VEC3').setArray(Float32Array.from(numbers)).setBuffer(buffer);
  for (const color of new Set(boxes.map((box) => box.color))) {
    const own = boxes.filter((box) => box.color === color);
    const indices = Uint16Array.from({ length: 36 * own.length }, (_, at) => 4 * Math.floor(at / 6) + [0, 1, 2, 0, 2, 3][at % 6]);
    const primitive = document
      .createPrimitive()
      .setAttribute('POSITION', vectors(own.flatMap(cornersOf)))
      .setAttribute('NORMAL', vectors(own.flatMap(() => NORMALS.flatMap((normal) => [0, 1, 2, 3].flatMap(() => inGltf(normal))))))
      .setIndices(document.createAccessor().setArray(indices).setBuffer(buffer))
      .setMaterial(document.createMaterial().setBaseColorFactor([...linear(color), 1]).setMetallicFactor(0));
    mesh.addPrimitive(primitive);
  }
  document.createScene().addChild(document.createNode().setMesh(mesh));
  await new NodeIO().write(path, document);
}
