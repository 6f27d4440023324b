// What a node is for, going by its name and its custom properties.
import type { SceneNode } from '@portalspace/gltf/scene';

export interface Role {
  isDrawn: boolean;
  collides: boolean;
  /** Neither its mesh nor those under it are part of the level, whatever they are named. */
  isLeftOut: boolean;
}

const ORDINARY: Role = { isDrawn: true, collides: true, isLeftOut: false };
const COLLISION_ONLY: Role = { ...ORDINARY, isDrawn: false };
const PASSABLE: Role = { ...ORDINARY, collides: false };
const LEFT_OUT: Role = { isDrawn: false, collides: false, isLeftOut: true };

/** Unreal's: `UCX_Stairs_01` collides in place of `Stairs`. */
const REPLACES = /^U(?:CX|BX|SP|CP)_(.+)$/;
/** The first that fits decides. Most are Godot's. */
const BY_NAME: [RegExp, Role][] = [
  [/[-_$](?:noimp|navmesh|occonly)$/i, LEFT_OUT],
  [/(?:^|[-_$ .])no[-_ ]?col(?:lision|lide)?(?:$|[-_ .])/i, PASSABLE],
  [/[-_$](?:conv)?colonly$|^colli(?:sion|der)|colli(?:sion|der)s?[\d._]*$/i, COLLISION_ONLY],
  [REPLACES, COLLISION_ONLY],
  [/[-_$](?:conv)?col$/i, ORDINARY],
];
const BY_PROPERTY = new Map([
  ['only', COLLISION_ONLY],
  ...['false', '0', 'none'].map((value) => [value, PASSABLE] as const),
  ...['true', '1'].map((value) => [value, ORDINARY] as const),
]);

/** Without the number that Blender gives a copy, as in `crate.001`. */
export const baseNameOf = ({ name }: SceneNode): string => name.trim().replace(/\.\d{3,}$/, '');

function ownRoleOf(node: SceneNode, warn: (problem: string) => void): Role | undefined {
  const { archetype, collision } = node.extras;
  if (archetype !== undefined) return LEFT_OUT;
  if (collision !== undefined) {
    const role = BY_PROPERTY.get(JSON.stringify(collision).replaceAll('"', '').toLowerCase());
    if (role) return role;
    warn(`the property "collision" of ${JSON.stringify(node.name)} is ignored. Make it true, false or only.`);
  }
  return BY_NAME.find(([pattern]) => pattern.test(baseNameOf(node)))?.[1];
}

/** A node that says nothing has its parent's role. */
export function rolesOf(nodes: SceneNode[], warn: (problem: string) => void): Map<SceneNode, Role> {
  const replaced = new Set(
    nodes.flatMap((node) => {
      const name = REPLACES.exec(baseNameOf(node))?.[1];
      return name === undefined ? [] : [name, name.replace(/_\d+$/, '')];
    }),
  );
  const handedDown = new Map<SceneNode | undefined, Role>();
  const roles = new Map<SceneNode, Role>();
  for (const node of nodes) {
    const above = handedDown.get(node.parent) ?? ORDINARY;
    const role = above.isLeftOut ? above : (ownRoleOf(node, warn) ?? above);
    handedDown.set(node, role);
    roles.set(node, role === ORDINARY && replaced.has(baseNameOf(node)) ? PASSABLE : role);
  }
  return roles;
}
