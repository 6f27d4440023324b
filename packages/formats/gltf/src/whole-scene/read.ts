// A whole scene that stands still, as plain data.
import type { Document, Material, Mesh, Node, Primitive } from '@gltf-transform/core';
import type { Light } from '@gltf-transform/extensions';
import type { Vec3 } from '@portalspace/space';
import { mat4 } from 'gl-matrix';
import { compileImage, type ModelImage } from '../images.ts';
import { BadModel, expectWithin } from '../limits.ts';
import { type Paint, Palette } from '../materials.ts';
import { triangleCountOf } from '../pieces.ts';
import { readDocument } from '../read.ts';
import { instanceCountOf, instancesOf, isHidden } from '../scene.ts';
import type { SceneFiles } from './files.ts';
import { SCENE_LIMITS } from './limits.ts';
import { readMesh, type SceneMesh } from './meshes.ts';

export type { SceneMesh };
export type ScenePaint = Pick<Paint, 'image' | 'repeats' | 'wraps' | 'alpha' | 'luminosity' | 'isTwoSided' | 'finish'>;

/** It shines along its node's −z. */
export interface SceneLight {
  type: 'point' | 'spot' | 'directional';
  /** In linear light. */
  color: Vec3;
  intensity: number;
  range: number | undefined;
  outerConeRadians: number;
}

export interface SceneNode {
  name: string;
  /** Its custom properties. */
  extras: Record<string, unknown>;
  parent: SceneNode | undefined;
  /** From its own space to the scene's: sixteen doubles, column by column. */
  matrix: number[];
  /** Nothing is on it or under it, and it is no bone. */
  isEmpty: boolean;
  /** Nodes share meshes. `copies` has a matrix like the node's own for each place where it shows. */
  shows?: { mesh: SceneMesh; copies: number[][] };
  light?: SceneLight;
}

export interface WholeScene {
  /** Parents before their children, and without those that are hidden. */
  nodes: SceneNode[];
  paints: ScenePaint[];
  /** Paints count them from 1. Nothing for one that cannot be read. */
  images: (ModelImage | undefined)[];
  /** What will not show as the file has it. Each is one or two sentences that start with "it". */
  warnings: string[];
}

const product = (a: mat4, b: mat4): number[] => mat4.multiply([], a, b) as number[];

function shownNodes(document: Document): Node[] {
  const root = document.getRoot();
  const scene = root.getDefaultScene() ?? root.listScenes().at(0);
  const tops = scene?.listChildren() ?? root.listNodes().filter((node) => !node.getParentNode());
  const reached = new Set(tops.filter((node) => !isHidden(node)));
  for (const node of reached) for (const child of node.listChildren()) if (!isHidden(child)) reached.add(child);
  return [...reached];
}

function checkTriangles(nodes: Node[]): void {
  const counts = nodes.map((node) => {
    const primitives = node.getMesh()?.listPrimitives() ?? [];
    return instanceCountOf(node) * primitives.reduce((sum, primitive) => sum + triangleCountOf(primitive), 0);
  });
  const total = counts.reduce((sum, count) => sum + count, 0);
  if (total === 0) throw new BadModel('it has no triangles. Export it with its meshes');
  const most = counts.reduce((best, count, at) => (count > counts[best] ? at : best), 0);
  const advice =
    `Simplify it from ${total.toLocaleString('en')}, or split it into several worlds. ` +
    `${JSON.stringify(nodes[most].getName())} has the most, with ${counts[most].toLocaleString('en')}`;
  expectWithin('triangles', total, advice, SCENE_LIMITS);
}

function lightOf(node: Node): SceneLight | undefined {
  const light = node.getExtension<Light>('KHR_lights_punctual');
  if (!light) return undefined;
  return {
    type: light.getType(),
    color: light.getColor(),
    intensity: light.getIntensity(),
    range: light.getRange() ?? undefined,
    outerConeRadians: light.getOuterConeAngle(),
  };
}

async function compileImages(
  { images }: Palette,
  { missing }: SceneFiles,
  warnings: string[],
): Promise<WholeScene['images']> {
  const compiled: WholeScene['images'] = [];
  for (const image of images) {
    const fail = (error: Error): undefined => {
      if (image.bytes.length > 0 || missing.length === 0)
        warnings.push(`${error.message}. It is drawn without that until you save the image again as PNG or JPEG.`);
    };
    compiled.push(await compileImage(image).catch(fail));
  }
  return compiled;
}

/** It takes up to seconds. Errors are for `asBadModel`. */
export async function readWholeScene(files: SceneFiles): Promise<WholeScene> {
  const document = await readDocument(files.bytes, files.resources, SCENE_LIMITS);
  const shown = shownNodes(document);
  checkTriangles(shown);
  const root = document.getRoot();
  const bones = new Set(root.listSkins().flatMap((skin) => skin.listJoints()));
  const palette = new Palette(SCENE_LIMITS, undefined, false);
  const painted = new Map<Material | null, { paint: Paint; index: number }>();
  const meshes = new Map<Mesh | Node, SceneMesh>();
  const nodes = new Map<Node | null, SceneNode>();

  function paintOf(primitive: Primitive): { paint: Paint; index: number } {
    const material = primitive.getMaterial();
    if (!painted.has(material))
      painted.set(material, { paint: palette.paintOf(material ?? document.createMaterial()), index: painted.size });
    return painted.get(material)!;
  }

  function meshOf(node: Node, mesh: Mesh): SceneMesh {
    const owner = node.getWeights().length > 0 ? node : mesh;
    if (!meshes.has(owner)) meshes.set(owner, readMesh(mesh, owner.getWeights(), paintOf));
    return meshes.get(owner)!;
  }

  for (const node of shown) {
    const [parent, mesh, light] = [nodes.get(node.getParentNode()), node.getMesh(), lightOf(node)];
    const matrix = parent ? product(parent.matrix, node.getMatrix()) : node.getMatrix();
    if (!matrix.every(Number.isFinite))
      throw new BadModel(`its node ${JSON.stringify(node.getName())} has a transform that is not finite`);
    const extras: unknown = node.getExtras();
    nodes.set(node, {
      name: node.getName(),
      extras: typeof extras === 'object' ? { ...extras } : {},
      parent,
      matrix,
      isEmpty: !mesh && !light && !node.getCamera() && !bones.has(node),
      shows: mesh
        ? { mesh: meshOf(node, mesh), copies: instancesOf(node).map((own) => product(matrix, own)) }
        : undefined,
      light,
    });
  }
  for (const node of [...nodes.values()].toReversed()) if (node.parent && !node.isEmpty) node.parent.isEmpty = false;

  const warnings = files.missing.map((reason) => `${reason} Until then it is drawn without that texture.`);
  if (root.listAnimations().length > 0)
    warnings.push('it has animation, which is not played. Make what should move an entity.');
  for (const warning of palette.warnings) warnings.push(`it ${warning}.`);
  const images = await compileImages(palette, files, warnings);
  const paints = Array.from(
    painted.values(),
    ({ paint: { image, repeats, wraps, alpha, luminosity, isTwoSided, finish } }) => ({
      image: images[image - 1] ? image : 0,
      repeats,
      wraps,
      alpha,
      luminosity,
      isTwoSided,
      finish,
    }),
  );
  return { nodes: [...nodes.values()], paints, images, warnings };
}
