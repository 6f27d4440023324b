// Gathers what makes a file a figure: its human bones, its morph targets, and all that a VRM adds.
import type { Document, Node } from '@gltf-transform/core';
import { type BoneMap, describeHumanoid, missingBonesOf, type PackedModel } from '@portalspace/space';
import { findBones } from './bone-names.ts';
import type { Clips } from './clips.ts';
import { Dials } from './dials.ts';
import { depthOf, type Hierarchy } from './hierarchy.ts';
import { Morphs } from './morphs.ts';
import { readConstraints } from './vrm/constraints.ts';
import { readExpressions, readGaze } from './vrm/expressions.ts';
import { readBones } from './vrm/humanoid.ts';
import type { VrmFile } from './vrm/json.ts';
import { readSprings } from './vrm/springs.ts';

export interface FigureParts {
  figure: NonNullable<PackedModel['figure']>;
  bones: BoneMap;
  morphs: Morphs;
  dials: Dials;
  /** Those that may move though none of the file's clips moves them. */
  moving: Node[];
  warnings: string[];
}

/** A skinned mesh is often named after the bone that it covers. */
function guessBones(document: Document, { nodes }: Hierarchy): BoneMap {
  const candidates = nodes.map((node, part) => ({ node, part, name: node.getName(), depth: depthOf(node) }));
  const joints = new Set(
    document
      .getRoot()
      .listSkins()
      .flatMap((skin) => skin.listJoints()),
  );
  const [ofJoints, ofAll] = [
    candidates.filter(({ node }) => joints.has(node)),
    candidates.filter(({ node }) => !node.getSkin()),
  ].map(findBones);
  return missingBonesOf(ofJoints).length <= missingBonesOf(ofAll).length ? ofJoints : ofAll;
}

const unlessEmpty = <Item>(list: Item[]): Item[] | undefined => (list.length > 0 ? list : undefined);

export function readFigure(
  document: Document,
  file: VrmFile,
  hierarchy: Hierarchy,
  clips: Clips,
  meshNodes: Node[],
): FigureParts {
  const { nodes } = hierarchy;
  const warnings: string[] = [];
  const declared = readBones(file);
  const bones = declared ?? guessBones(document, hierarchy);
  const parents = nodes.map((node) => (node.getParentNode() ? hierarchy.partOf(node.getParentNode()) : -1));
  const humanoid = describeHumanoid({ rest: hierarchy.pose(), parents }, bones, declared !== undefined);
  const missingBones = missingBonesOf(bones);
  if (declared && !file.animation && missingBones.length > 0)
    warnings.push(
      `lacks ${missingBones.length > 1 ? 'the bones' : 'the bone'} ${missingBones.join(', ')}, which a VRM must have, so it takes no motions or clips`,
    );

  const dials = new Dials(nodes.length + 1);
  // A figure without clips will borrow some, and those may move any of its targets.
  const { morphedNodes, names } = clips;
  const morphs = new Morphs(meshNodes, dials, (node) => morphedNodes.has(node) || (names.length === 0 && !declared));
  const expressions = readExpressions(file, morphs, dials, (warning) => warnings.push(warning));
  const [springs, constraints] = [readSprings(file), readConstraints(file)];
  const moving = [...(humanoid ? Object.values(bones) : []), ...[...springs, ...constraints].map(({ part }) => part)];
  const moved = Array.from(clips.animatedNodes, (node) => hierarchy.partOf(node));
  const figure = {
    humanoid,
    // A VRM animation's other nodes stand for its expressions and its gaze.
    movedParts: unlessEmpty(file.animation ? moved.filter((part) => Object.values(bones).includes(part)) : moved),
    morphTargets: unlessEmpty(morphs.targets),
    expressions: unlessEmpty(expressions),
    gaze: readGaze(file),
    springs: unlessEmpty(springs),
    constraints: unlessEmpty(constraints),
  };
  return {
    figure: Object.fromEntries(Object.entries(figure).filter(([, value]) => value)),
    bones,
    morphs,
    dials,
    moving: moving.map((part) => nodes[part]),
    warnings,
  };
}
