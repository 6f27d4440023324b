// Reads the JSON of VRM's extensions. Exporters leave out much and write null or -1 for the rest, so a member that is
// not as the specification has it takes its default.
import type { Document, GLTF, Material, Node, Texture } from '@gltf-transform/core';
import type { Vec3 } from '@portalspace/space';
import { z } from 'zod';

export const number = (absent: number): z.ZodType<number> => z.number().catch(absent);
export const numbers = (...absent: number[]): z.ZodType<number[]> =>
  z.array(z.number()).min(absent.length).catch(absent);
export const index = number(-1);
export const flag = z.boolean().catch(false);
export const text = z.string().catch('');
export const word = <const Word extends string>(absent: Word, ...others: Word[]): z.ZodType<Word> =>
  z.enum([absent, ...others]).catch(absent);
export const listOf = <Item>(item: z.ZodType<Item>): z.ZodType<Item[]> => z.array(item).catch([]);
export const recordOf = <Item>(item: z.ZodType<Item>): z.ZodType<Record<string, Item>> =>
  z.record(z.string(), item).catch({});
/** One that is absent has all its defaults. */
export const fields = <Shape extends z.ZodRawShape>(shape: Shape): z.ZodType<z.output<z.ZodObject<Shape>>> =>
  z.preprocess((value) => (typeof value === 'object' && value && !Array.isArray(value) ? value : {}), z.object(shape));
export const maybe = <Item>(item: z.ZodType<Item>): z.ZodType<Item | undefined> =>
  z.preprocess((value) => value ?? undefined, item.optional());

/** A vector in glTF's axes, in ours. */
export const toOurAxes = ([x, y, z]: number[]): Vec3 => [0 - x, z, y];

/** A file's objects, under the indices by which its JSON names them. */
export class VrmFile {
  readonly json: GLTF.IGLTF;
  readonly nodes: Node[];
  readonly materials: Material[];
  readonly #images: Texture[];

  constructor(json: GLTF.IGLTF, document: Document) {
    const root = document.getRoot();
    this.json = json;
    [this.nodes, this.materials, this.#images] = [root.listNodes(), root.listMaterials(), root.listTextures()];
  }

  /** VRM 0.x. */
  get early(): unknown {
    return this.json.extensions?.VRMC_vrm ? undefined : this.json.extensions?.VRM;
  }

  get current(): unknown {
    return this.json.extensions?.VRMC_vrm;
  }

  get animation(): unknown {
    return this.json.extensions?.VRMC_vrm_animation;
  }

  hasNode(node: number): boolean {
    return this.nodes[node] !== undefined;
  }

  texture(texture: number | undefined): Texture | undefined {
    const { source = -1, extensions = {} } = this.json.textures?.[texture ?? -1] ?? {};
    const other = (extensions.KHR_texture_basisu ?? extensions.EXT_texture_webp) as { source: number } | undefined;
    return this.#images[other?.source ?? source];
  }
}
