import { verticesUnder } from '@portalspace/protocol';
// What is drawn over the world on each frame: outlines, markers, handles and the brush.
import { add, cosDegrees, type Point, sinDegrees, times } from '@portalspace/space';
import type { JSX } from 'preact';
import { anchorOf } from '../arranging.ts';
import { AXES } from '../drags.ts';
import type { HandParts } from '../hand.ts';
import { strideOf, vertexMetersOf } from '../strokes.ts';
import { labelOf, type Pixel, type Thing } from '../state.ts';
import { TAN_HALF_VIEW, vectorOf } from '../../cameras/rays.ts';
import { pathThrough } from './paths.ts';

const ARROW_PIXELS = 74;
const RING_PIXELS = 52;
/** Things with no model, or with a fault, have a marker: the nearest so many, within so far. */
const MARKERS = { count: 40, meters: 90 };
const CIRCLE = Array.from({ length: 49 }, (_, step) => step * 7.5);
/** Pairs of a box's corners. */
const EDGES = [0, 1, 2, 3, 4, 5, 6, 7].flatMap((corner) =>
  [1, 2, 4].flatMap((bit) => (corner & bit ? [] : [[corner, corner | bit]])),
);

const around = ({ x, y, z }: Point, meters: number, degrees: number): Point => ({
  x: x + meters * sinDegrees(degrees),
  y: y + meters * cosDegrees(degrees),
  z,
});

const moveTo = ({ x, y }: Pixel): string => `translate(${x.toFixed(1)} ${y.toFixed(1)})`;

function Outline({ parts, thing, class: kind }: { parts: HandParts; thing: Thing; class: string }): JSX.Element {
  const { archetype, props, position } = thing.placement;
  const corners = parts.bounds.cornersOf(thing);
  const edges = EDGES.map((edge) =>
    pathThrough(
      parts,
      edge.map((corner) => corners[corner]),
    ),
  );
  // A trigger or a spawner shows how far it reaches.
  const fields = parts.desk.state.catalogue?.archetypes.find(({ name }) => name === archetype)?.fields;
  const radius = props?.radius ?? fields?.radius?.default;
  const centre = parts.surfaces.positionOf(position);
  const reach = typeof radius === 'number' ? CIRCLE.map((degrees) => around(centre, radius, degrees)) : [];
  return (
    <g class={`outline ${kind}`}>
      <path d={thing.look.model === undefined ? '' : edges.join('')} />
      <path class="reach" d={pathThrough(parts, reach)} />
    </g>
  );
}

function Markers({ parts, things }: { parts: HandParts; things: Thing[] }): JSX.Element {
  const { view, surfaces, desk } = parts;
  const markers = things
    .filter(({ look }) => look.model === undefined || look.unknowns)
    .flatMap((thing) => {
      const at = view.project(surfaces.positionOf(thing.placement.position));
      return at && at.distance < MARKERS.meters ? { thing, at } : [];
    })
    .toSorted((a, b) => b.at.distance - a.at.distance)
    .slice(-MARKERS.count);
  return (
    <g>
      {markers.map(({ thing, at }) => (
        <g
          key={thing.placement.key}
          class={`pin ${thing.look.problem || thing.look.unknowns ? 'faulty' : ''} ${desk.state.selection.includes(thing.placement.key) ? 'chosen' : ''}`}
          data-key={thing.placement.key}
          transform={moveTo(at)}
        >
          <path d="M0 0C-3-7-10-11-10-19a10 10 0 1 1 20 0C10-11 3-7 0 0Z" />
          <circle cy="-19" r="3.5" />
          <text y="-35">{labelOf(thing, desk.state)}</text>
        </g>
      ))}
    </g>
  );
}

function Handles({ parts, things }: { parts: HandParts; things: Thing[] }): JSX.Element | null {
  const { view, surfaces, canvas } = parts;
  const anchor = anchorOf(surfaces, things);
  const foot = view.project(anchor);
  if (!foot) return null;
  const metersPerPixel = (2 * TAN_HALF_VIEW * foot.distance) / canvas.clientHeight;
  const ring = pathThrough(
    parts,
    CIRCLE.map((degrees) => around(anchor, RING_PIXELS * metersPerPixel, degrees)),
  );
  const facing = view.project(around(anchor, RING_PIXELS * metersPerPixel, things[0].placement.position.heading ?? 0));
  return (
    <g>
      <g class="handle turn" data-handle="turn">
        <title>Turn</title>
        <path class="grip" d={ring} />
        <path d={ring} />
        {facing && <circle r="5" transform={moveTo(facing)} />}
      </g>
      {Object.entries(AXES).map(([name, axis]) => {
        const [x, y, z] = add(vectorOf(anchor), times(axis, ARROW_PIXELS * metersPerPixel));
        const tip = view.project({ x, y, z }) ?? foot;
        const length = Math.hypot(tip.x - foot.x, tip.y - foot.y);
        const degrees = (Math.atan2(tip.y - foot.y, tip.x - foot.x) * 180) / Math.PI;
        return (
          <g
            key={name}
            class={`handle ${name}`}
            data-handle={name}
            transform={`${moveTo(foot)} rotate(${degrees.toFixed(1)})`}
          >
            <title>{{ x: 'East and west', y: 'North and south', z: 'Up and down' }[name]}</title>
            <path class="grip" d={`M14 0H${length + 12}`} />
            <path d={`M0 0H${length}`} />
            <path class="head" d={`M${length - 1} -6l15 6-15 6Z`} />
          </g>
        );
      })}
      <g
        class="handle scale"
        data-handle="scale"
        transform={moveTo({ x: foot.x + RING_PIXELS, y: foot.y - RING_PIXELS })}
      >
        <title>Scale</title>
        <rect x="-9" y="-9" width="18" height="18" rx="4" />
        <path d="M-4 4L4-4M-4 0v4h4M0-4h4v4" />
      </g>
    </g>
  );
}

/** The vertices that a dab would change, the stronger the larger, and the net between them. */
function Brush({ parts, at }: { parts: HandParts; at: Point }): JSX.Element {
  const { view, surfaces, desk } = parts;
  const { radius } = desk.state.brush;
  const onGround = (x: number, y: number): Point => ({ x, y, z: surfaces.groundAt(x, y) ?? at.z });
  const [apart, stride] = [vertexMetersOf(desk.state), strideOf(desk.state)];
  const centre = onGround(apart * Math.round(at.x / apart), apart * Math.round(at.y / apart));
  const vertexAt = (east: number, north: number): Point =>
    onGround(centre.x + east * stride, centre.y + north * stride);
  const vertices = verticesUnder(0, 0, radius, stride);
  const rim = CIRCLE.map((degrees) => around(centre, radius + apart / 2, degrees)).map(({ x, y }) => onGround(x, y));
  const net = vertices.flatMap(({ east, north }) => [
    pathThrough(
      parts,
      [-0.5, 0, 0.5].map((step) => vertexAt(east + step, north)),
    ),
    pathThrough(
      parts,
      [-0.5, 0, 0.5].map((step) => vertexAt(east, north + step)),
    ),
  ]);
  return (
    <g class="brush">
      <path class="net" d={net.join('')} />
      <path d={pathThrough(parts, rim)} />
      {vertices.map(({ east, north, strength }, index) => {
        const dot = view.project(vertexAt(east, north));
        return dot && <circle key={index} r={2 + 4 * strength} transform={moveTo(dot)} />;
      })}
    </g>
  );
}

export function Gizmos(parts: HandParts): JSX.Element {
  const { state, sketch } = parts.desk;
  const things = new Map(state.things);
  for (const thing of sketch.draft) things.set(thing.placement.key, thing);
  const selected =
    state.tool === 'select' && !state.load ? state.selection.flatMap((key) => things.get(key) ?? []) : [];
  const hovered = things.get(sketch.hovered ?? '');
  const [from, to] = sketch.marquee ?? [];
  const tool = parts.tools.get(state.tool);
  if (tool)
    return (
      <svg class="gizmos" aria-hidden="true">
        {tool.Overlay?.()}
      </svg>
    );
  return (
    <svg class="gizmos" aria-hidden="true">
      {hovered && !selected.includes(hovered) && <Outline parts={parts} thing={hovered} class="hovered" />}
      {(state.load ? sketch.draft : selected).map((thing, index) => (
        <Outline key={index} parts={parts} thing={thing} class={state.load ? 'hovered' : 'chosen'} />
      ))}
      {state.tool !== 'terrain' && <Markers parts={parts} things={[...things.values()]} />}
      {selected.length > 0 && <Handles parts={parts} things={selected} />}
      {sketch.brushAt && <Brush parts={parts} at={sketch.brushAt} />}
      {from && to && <path class="marquee" d={`M${from.x} ${from.y}H${to.x}V${to.y}H${from.x}Z`} />}
    </svg>
  );
}
