import { type Face, pointsOf } from '@portalspace/kit/mesh/faces';
import { MATERIALS, rgbOfColor } from '@portalspace/plans';
import {
  cross,
  magnitude,
  type MapFace,
  type MapFigure,
  type ModelKey,
  rgbOf,
  subtract,
  type Vec3,
} from '@portalspace/space';
import { partOf } from './designs.ts';

/** For what has no built-in material. */
const GREY: Vec3 = [0.55, 0.5, 0.46];

function mapFaceOf(face: Face): MapFace {
  const { name = '' } = face.material;
  const corners = pointsOf(face);
  const [a, b, c] = corners;
  const color = Object.hasOwn(MATERIALS, name) ? rgbOf(rgbOfColor(MATERIALS[name].layers[0].colors[0])) : GREY;
  return { corners, color, area: magnitude(cross(subtract(b, a), subtract(c, a))) };
}

/** A shell as the map shows it. */
export function figureOf(model: ModelKey): MapFigure {
  const shell = partOf(model)?.design.buildShell().faces ?? [];
  const faces = shell.filter(({ corners }) => corners[0].normal[2] > 0.1 && corners[0].position[2] > 0).map(mapFaceOf);
  const points = faces.flatMap(({ corners }) => corners);
  return {
    faces,
    color: faces.toSorted((a, b) => b.area - a.area)[0]?.color ?? GREY,
    radius: points.reduce((most, [x, y]) => Math.max(most, magnitude([x, y, 0])), 0),
    height: points.reduce((most, [, , z]) => Math.max(most, z), 0),
  };
}
