// Humanoids built in code, in glTF's own axes, and what the page would make of them.
import { fileURLToPath } from 'node:url';
import type { Node } from '@gltf-transform/core';
import { createRecords, loadModel } from '@portalspace/dats';
import { createBundledModels } from '@portalspace/island';
import { decodeModelFile, encodeModelFile } from '@portalspace/protocol';
import { framesOfPose, type PackedModel, type Rig, rigOfPacked } from '@portalspace/space';
import { mat4, quat, vec3 } from 'gl-matrix';
import { compileModel } from '../../packages/formats/gltf/src/compile.ts';
import { loadRig, motionTableOf } from '../../packages/worlds/dats/src/meshes/rig.ts';
import { Glb, withJson } from './glbs.ts';

export const REAL = fileURLToPath(new URL('../../../shared/outside-data/models', import.meta.url));

type Row = [bone: string, parent: string, x: number, y: number, z: number];

/** Where each bone is in a T-pose that faces +z, with the hips one metre up. */
const BODY: Row[] = [
  ['hips', '', 0, 1, 0],
  ['spine', 'hips', 0, 1.1, 0],
  ['chest', 'spine', 0, 1.25, 0],
  ['upperChest', 'chest', 0, 1.4, 0],
  ['neck', 'upperChest', 0, 1.55, 0],
  ['head', 'neck', 0, 1.65, 0],
  ...(['left', 'right'] as const).flatMap((side): Row[] => {
    const x = side === 'left' ? 1 : -1;
    return [
      [`${side}UpperLeg`, 'hips', 0.1 * x, 1, 0],
      [`${side}LowerLeg`, `${side}UpperLeg`, 0.1 * x, 0.55, 0],
      [`${side}Foot`, `${side}LowerLeg`, 0.1 * x, 0.1, 0],
      [`${side}Shoulder`, 'upperChest', 0.05 * x, 1.5, 0],
      [`${side}UpperArm`, `${side}Shoulder`, 0.2 * x, 1.5, 0],
      [`${side}LowerArm`, `${side}UpperArm`, 0.5 * x, 1.5, 0],
      [`${side}Hand`, `${side}LowerArm`, 0.75 * x, 1.5, 0],
    ];
  }),
];

export const about = (axis: number[], degrees: number) =>
  Array.from(quat.setAxisAngle(quat.create(), vec3.normalize(vec3.create(), axis), (degrees * Math.PI) / 180));

export interface Build {
  hipMeters?: number;
  without?: string[];
  /** A bone's rest rotation in the model's space. */
  restOf?(bone: string): number[];
  nameOf?(bone: string): string;
  /** How far the arms hang below a T. */
  droopDegrees?: number;
  /** Faces −z. */
  isReversed?: boolean;
  /** The bones are in centimetres, under a node that scales them. */
  isInCentimeters?: boolean;
  hasMesh?: boolean;
}

export class Figure extends Glb {
  readonly bones: Record<string, Node> = {};
  readonly root = this.node('root');
  readonly #build: Build;

  /** Its skin is a small triangle at each bone. */
  constructor(build: Build = {}) {
    super();
    const { hipMeters = 1, without = [], restOf = () => [0, 0, 0, 1], nameOf = (bone) => bone } = (this.#build = build);
    const unit = build.isInCentimeters ? 0.01 : 1;
    this.root.setScale([unit, unit, unit]);
    const droop = ((build.droopDegrees ?? 0) * Math.PI) / 180;
    const carrierOf = (bone: string): Node =>
      this.bones[bone] ?? (bone ? carrierOf(BODY.find(([each]) => each === bone)![1]) : this.root);
    for (const [bone, parent, x, y, z] of BODY.filter(([each]) => !without.includes(each))) {
      const out = Math.max(0, Math.abs(x) - 0.2);
      const east = (x - Math.sign(x) * out * (1 - Math.cos(droop))) * (build.isReversed ? -1 : 1);
      const place = [east, y - out * Math.sin(droop), z].map((meters) => meters * hipMeters);
      const world = mat4.fromRotationTranslationScale(mat4.create(), restOf(bone), place, [unit, unit, unit]);
      const local = mat4.multiply(
        mat4.create(),
        mat4.invert(mat4.create(), carrierOf(parent).getWorldMatrix())!,
        world,
      );
      this.bones[bone] = this.node(nameOf(bone), carrierOf(parent))
        .setMatrix(Array.from(local) as never)
        .setScale([1, 1, 1]);
    }
    if (build.hasMesh === false) return;
    const bones = Object.values(this.bones);
    const binds = bones.flatMap((bone) => Array.from(mat4.invert(mat4.create(), bone.getWorldMatrix())!));
    const skin = this.document.createSkin().setInverseBindMatrices(this.accessor('MAT4', binds));
    for (const bone of bones) skin.addJoint(bone);
    const corners = bones.flatMap((bone) => {
      const [x, y, z] = bone.getWorldTranslation();
      return [x, y, z, x + 0.05, y, z, x, y + 0.05, z];
    });
    const perCorner = (of: (bone: number) => number[]) => bones.flatMap((_, bone) => [0, 1, 2].flatMap(() => of(bone)));
    const mesh = this.mesh(
      {
        POSITION: ['VEC3', corners],
        JOINTS_0: ['VEC4', Uint8Array.from(perCorner((bone) => [bone, 0, 0, 0]))],
        WEIGHTS_0: ['VEC4', perCorner(() => [1, 0, 0, 0])],
      },
      [...Array(3 * bones.length).keys()],
    );
    this.node('body').setMesh(mesh).setSkin(skin);
  }

  /** One clip, a second long. Each track has evenly spaced keys. */
  clip(name: string, tracks: [Node, 'rotation' | 'translation' | 'weights', number[][]][]): this {
    const animation = this.document.createAnimation(name);
    for (const [node, path, keys] of tracks) {
      const type = ({ rotation: 'VEC4', translation: 'VEC3', weights: 'SCALAR' } as const)[path];
      const times = this.accessor(
        'SCALAR',
        keys.map((_, key) => key / (keys.length - 1)),
      );
      const sampler = this.document
        .createAnimationSampler()
        .setInput(times)
        .setOutput(this.accessor(type, keys.flat()));
      animation
        .addSampler(sampler)
        .addChannel(this.document.createAnimationChannel().setTargetNode(node).setTargetPath(path).setSampler(sampler));
    }
    return this;
  }

  indexOf(node: Node): number {
    return this.document.getRoot().listNodes().indexOf(node);
  }

  /** As a VRM 1.0, as a VRM animation if it has no mesh, or as a VRM 0.x if it is reversed. */
  async vrm(members: object = {}, change?: (json: any) => unknown): Promise<Uint8Array> {
    const bones = Object.entries(this.bones).map(([bone, node]) => ({ bone, node: this.indexOf(node) }));
    const { isReversed, hasMesh = true } = this.#build;
    const name = isReversed ? 'VRM' : hasMesh ? 'VRMC_vrm' : 'VRMC_vrm_animation';
    const humanBones = isReversed ? bones : Object.fromEntries(bones.map(({ bone, node }) => [bone, { node }]));
    return withJson(await this.bytes(), (json) => {
      json.extensionsUsed = [name];
      json.extensions = { [name]: { humanoid: { humanBones }, ...members } };
      change?.(json);
    });
  }
}

/** As it reaches a page. */
export async function packedOf(bytes: Uint8Array | Promise<Uint8Array>) {
  return decodeModelFile(encodeModelFile((await compileModel(await bytes)).model)) as PackedModel;
}

export const rigOf = async (bytes: Uint8Array | Promise<Uint8Array>) => rigOfPacked(await packedOf(bytes));

/** Where each human bone is in a frame of a motion, in our axes. */
export function bonesIn(rig: Rig, motion: string, frame = 0) {
  const frameOf = framesOfPose(rig, rig.motions[motion]![0].poses, frame * rig.rest.length);
  return (bone: string) => frameOf(rig.humanoid!.bones[bone]).origin;
}

const bundled = createBundledModels();
const records = createRecords(bundled.source, { onProblem() {} });

export async function bundledRig(name: string) {
  const model = (await loadModel(records, bundled.models.get(name)!))!;
  return loadRig(records, model, motionTableOf(model, {}));
}
