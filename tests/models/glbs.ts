// Models built in code, in glTF's own axes: y up, facing +z.
import { type Accessor, Document, type GLTF, type Material, type Node, NodeIO } from '@gltf-transform/core';
import { ALL_EXTENSIONS, type EXTMeshoptCompression, type KHRDracoMeshCompression } from '@gltf-transform/extensions';
import draco from 'draco3dgltf';
import { MeshoptEncoder } from 'meshoptimizer/encoder';
import sharp from 'sharp';

type TypedArray = Uint8Array<ArrayBuffer> | Uint16Array<ArrayBuffer> | Uint32Array<ArrayBuffer>;
type Attributes = Record<string, [GLTF.AccessorType, number[] | TypedArray]>;

export const turnAboutZ = (degrees: number) => [
  0,
  0,
  Math.sin((degrees * Math.PI) / 360),
  Math.cos((degrees * Math.PI) / 360),
];

/** Four equal quarters: top left, top right, bottom left and bottom right. */
export function quartered(format: 'png' | 'jpeg' | 'webp', ...rgbas: number[][]) {
  const pixels = Array.from({ length: 64 * 64 }, (_, at) => rgbas[2 * (at >> 11) + ((at >> 5) & 1)]);
  const raw = { width: 64, height: 64, channels: 4 } as const;
  return sharp(Uint8Array.from(pixels.flat()), { raw }).toFormat(format).toBuffer();
}

export class Glb {
  readonly document = new Document();
  readonly scene = this.document.createScene();
  readonly #buffer = this.document.createBuffer();

  accessor(type: GLTF.AccessorType, numbers: number[] | TypedArray): Accessor {
    const array = Array.isArray(numbers) ? Float32Array.from(numbers) : numbers;
    return this.document.createAccessor().setType(type).setArray(array).setBuffer(this.#buffer);
  }

  material(rgba = [1, 1, 1, 1], image?: Uint8Array): Material {
    const material = this.document.createMaterial().setBaseColorFactor(rgba as never);
    if (!image) return material;
    const mimeType = image[0] === 0xff ? 'image/jpeg' : 'image/png';
    return material.setBaseColorTexture(this.document.createTexture('cloth').setImage(image).setMimeType(mimeType));
  }

  node(name = '', parent: { addChild(node: Node): unknown } = this.scene): Node {
    const node = this.document.createNode(name);
    parent.addChild(node);
    return node;
  }

  mesh(attributes: Attributes, indices: number[], material?: Material) {
    const primitive = this.document.createPrimitive().setIndices(this.accessor('SCALAR', Uint32Array.from(indices)));
    for (const [name, [type, numbers]] of Object.entries(attributes))
      primitive.setAttribute(name, this.accessor(type, numbers));
    return this.document.createMesh().addPrimitive(primitive.setMaterial(material ?? null));
  }

  /** It stands on the origin, and faces +z. */
  quad(width: number, height: number, material?: Material, more: Attributes = {}) {
    const x = width / 2;
    const POSITION: Attributes[string] = ['VEC3', [-x, 0, 0, x, 0, 0, x, height, 0, -x, height, 0]];
    return this.mesh(
      { POSITION, TEXCOORD_0: ['VEC2', [0, 1, 1, 1, 1, 0, 0, 0]], ...more },
      [0, 1, 2, 0, 2, 3],
      material,
    );
  }

  /** Square in plan, with a ring of four vertices at each height, and no ends. */
  column(side: number, heights: number[], material?: Material, more: Attributes = {}) {
    const ring = [
      [-1, 1],
      [1, 1],
      [1, -1],
      [-1, -1],
    ];
    const positions = heights.flatMap((y) => ring.flatMap(([x, z]) => [(x * side) / 2, y, (z * side) / 2]));
    const normals = heights.flatMap(() => ring.flatMap(([x, z]) => [x * Math.SQRT1_2, 0, z * Math.SQRT1_2]));
    const indices = heights
      .slice(1)
      .flatMap((_, level) =>
        ring.flatMap((__, i) =>
          [i, (i + 1) % 4, 4 + ((i + 1) % 4), i, 4 + ((i + 1) % 4), 4 + i].map((at) => 4 * level + at),
        ),
      );
    return this.mesh({ POSITION: ['VEC3', positions], NORMAL: ['VEC3', normals], ...more }, indices, material);
  }

  /** `keys` maps seconds to values. */
  animate(
    name: string,
    node: Node,
    path: GLTF.AnimationChannelTargetPath,
    keys: [number, number[]][],
    interpolation: GLTF.AnimationSamplerInterpolation = 'LINEAR',
  ) {
    const sampler = this.document
      .createAnimationSampler()
      .setInput(
        this.accessor(
          'SCALAR',
          keys.map(([seconds]) => seconds),
        ),
      )
      .setOutput(
        this.accessor(
          path === 'rotation' ? 'VEC4' : 'VEC3',
          keys.flatMap(([, value]) => value),
        ),
      )
      .setInterpolation(interpolation);
    const channel = this.document.createAnimationChannel().setTargetNode(node).setTargetPath(path).setSampler(sampler);
    this.document.createAnimation(name).addSampler(sampler).addChannel(channel);
  }

  /**
   * A column two metres tall, skinned to a hip at its foot and an elbow halfway up, which `bend` turns by 90°. As in
   * many exports, its bones are in centimetres under a node that scales them.
   */
  arm(material?: Material, parent?: Node) {
    const hip = this.node('hip', this.node('armature', parent).setScale([0.01, 0.01, 0.01]));
    const elbow = this.node('elbow', hip).setTranslation([0, 100, 0]);
    const bind = (y: number) => [100, 0, 0, 0, 0, 100, 0, 0, 0, 0, 100, 0, 0, -y, 0, 1];
    const skin = this.document.createSkin().addJoint(hip).addJoint(elbow);
    skin.setInverseBindMatrices(this.accessor('MAT4', [...bind(0), ...bind(100)]));
    const shares = [0, 0.2, 0.6, 0.8, 1].flatMap((share) => [share, share, share, share]);
    const mesh = this.column(0.3, [0, 0.7, 1, 1.3, 2], material, {
      JOINTS_0: ['VEC4', Uint8Array.from(shares.flatMap(() => [0, 1, 0, 0]))],
      WEIGHTS_0: ['VEC4', shares.flatMap((share) => [1 - share, share, 0, 0])],
    });
    this.node('skin').setMesh(mesh).setSkin(skin).setTranslation([50, 0, 0]); // which a skin must ignore
    this.animate('bend', elbow, 'rotation', [
      [0, turnAboutZ(0)],
      [1, turnAboutZ(90)],
    ]);
    return { hip, elbow };
  }

  /** `encoders` are those that its extensions need. */
  bytes(encoders = {}): Promise<Uint8Array> {
    return new NodeIO().registerExtensions(ALL_EXTENSIONS).registerDependencies(encoders).writeBinary(this.document);
  }
}

export function glbOf(build: (glb: Glb) => unknown): Promise<Uint8Array> {
  const glb = new Glb();
  build(glb);
  return glb.bytes();
}

/** The same file with its JSON changed, to make what no exporter would. */
export function withJson(bytes: Uint8Array, change: (json: any) => unknown): Uint8Array {
  const file = Buffer.from(bytes);
  const end = 20 + file.readUInt32LE(12);
  const json = JSON.parse(file.toString('utf8', 20, end));
  change(json);
  const text = JSON.stringify(json);
  const chunk = Buffer.from(text.padEnd(4 * Math.ceil(text.length / 4)));
  const changed = Buffer.concat([file.subarray(0, 20), chunk, file.subarray(end)]);
  changed.writeUInt32LE(changed.length, 8);
  changed.writeUInt32LE(chunk.length, 12);
  return changed;
}

export async function compressedArm(
  extension: typeof EXTMeshoptCompression | typeof KHRDracoMeshCompression,
  image?: Uint8Array,
) {
  const glb = new Glb();
  glb.arm(glb.material(undefined, image));
  glb.document.createExtension(extension as typeof EXTMeshoptCompression).setRequired(true);
  await MeshoptEncoder.ready;
  return glb.bytes({ 'draco3d.encoder': await draco.createEncoderModule(), 'meshopt.encoder': MeshoptEncoder });
}
