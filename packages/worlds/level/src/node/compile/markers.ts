// What a level's empties stand for.
import type { SceneNode } from '@portalspace/gltf/scene';
import { headingOf, type Place } from '@portalspace/space';
import type { CompiledLevel, Marker } from '../compiled.ts';
import { frameOf } from './axes.ts';
import { baseNameOf } from './roles.ts';

const SPAWN = /^(?:(?:player[-_ ]?)?spawn(?:[-_ ]?point)?|(?:info_)?player[-_ ]?start)$/i;
const UNNAMED = /^(?:empty|node|object|null|)[-_ ]?\d*$|[-_$]noimp$/i;
/** Ours, and what Blender and its add-ons keep among the custom properties. */
const NO_PROP = /^(?:archetype$|collision$|traits$|traits\.|_|cycles)/;
const TRAIT_PREFIX = 'traits.';
const NAME_LENGTH_MAX = 100;

/** Adding 0 turns −0 into 0. */
const round = (value: number): number => Math.round(1e4 * value) / 1e4 + 0;

/** It faces along glTF's −z, which is an empty's green arrow in Blender. */
function placeOf({ matrix }: SceneNode, scale: number): Marker['position'] {
  const [, , back, [x, y, z]] = frameOf(matrix, scale);
  const heading = round(headingOf(0 - back[0], 0 - back[1])) % 360;
  return { x: round(x), y: round(y), z: round(z), heading };
}

/** Blender has no lists of text and no records, and before 3.5 no booleans, so those are written as JSON. */
function valueOf(value: unknown): unknown {
  if (typeof value !== 'string' || !/^(?:true$|false$|[[{])/.test(value)) return value;
  try {
    return JSON.parse(value);
  } catch {
    return value;
  }
}

function propertiesOf({ extras }: SceneNode): Pick<Marker, 'props' | 'traits'> {
  const pairs = Object.entries(extras).map(([name, value]) => [name, valueOf(value)] as const);
  const whole = valueOf(extras.traits);
  const single = pairs.flatMap(([name, value]) =>
    name.startsWith(TRAIT_PREFIX) ? [[name.slice(TRAIT_PREFIX.length), value] as const] : [],
  );
  return {
    props: Object.fromEntries(pairs.filter(([name]) => !NO_PROP.test(name))),
    traits: { ...(typeof whole === 'object' && whole), ...Object.fromEntries(single) },
  };
}

/** Gives each name once, and then with a number. */
function createNamer(): (name: string) => string {
  const counts = new Map<string, number>();
  return (name) => {
    const count = (counts.get(name) ?? 0) + 1;
    counts.set(name, count);
    return count === 1 ? name : `${name}#${count}`;
  };
}

export function markersOf(
  nodes: SceneNode[],
  scale: number,
  warn: (problem: string) => void,
): Pick<CompiledLevel, 'places' | 'markers'> & { spawn: Place | undefined } {
  const [placeName, markerName] = [createNamer(), createNamer()];
  const places = new Map<string, Place>();
  const markers: Marker[] = [];
  const spawns: { name: string; position: Place }[] = [];
  for (const node of nodes) {
    const { archetype } = node.extras;
    if (archetype === undefined && (!node.isEmpty || UNNAMED.test(baseNameOf(node)))) continue;
    const [name, position] = [node.name.trim().slice(0, NAME_LENGTH_MAX), placeOf(node, scale)];
    const { props, traits } = propertiesOf(node);
    const mark = (kind: string, isGuess: boolean): void =>
      void markers.push({ name: markerName(name || kind), archetype: kind, position, props, traits, isGuess });
    if (archetype === undefined) {
      places.set(placeName(name), position);
      if (SPAWN.test(baseNameOf(node))) spawns.push({ name, position });
      else if (Object.keys({ ...props, ...traits }).length > 0) mark(baseNameOf(node), true);
    } else if (typeof archetype === 'string' && archetype.trim()) mark(archetype.trim(), false);
    else warn(`the property "archetype" of ${JSON.stringify(name)} is not a name. Make it a string, such as crate.`);
  }
  return { places, markers, spawn: spawns.toSorted((a, b) => a.name.length - b.name.length)[0]?.position };
}
