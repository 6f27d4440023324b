import type { JSX } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { easing } from '../cameras/camera.ts';
import { capsOf, Keys } from '../hud/keys.tsx';
import type { HudState } from '../hud/state.ts';
import { drawFloorPlan } from './floor-plan.ts';
import { useJourney } from './journey.tsx';
import type { Here, MapKit } from './kit.ts';
import { apart, type Lens, type Spot, toPixels } from './lens.ts';
import { drawGaze, drawSign, EMBER, FRIEND, GOLD, INK, penFor, ROUTE, type Sign } from './pen.ts';
import { drawRoutes } from './route-line.ts';

const REDRAW_MS = 50;
/** How many metres it shows from side to side. */
const SPAN = { dungeon: 64, walking: 120, flying: 480, least: 40 };
/** On a planet it widens, to show at least so many seconds of travel. */
const AHEAD = { seconds: 12, halfLifeSeconds: 0.6 };
/** In a dungeon, whatever is further above or below is on another storey. */
const STOREY_METERS = 3.5;
const RIM_PIXELS = 9;

/** In whole half pixels, so that a map on which nothing has visibly moved is not drawn again. */
function signsOf(kit: MapKit, { position, heading, inDungeon }: Here, lens: Lens): [Spot, Sign][] {
  const middle = toPixels(lens, position);
  const radius = lens.width / 2 - RIM_PIXELS;
  function place(spot: Spot): Spot {
    const at = toPixels(lens, spot);
    const share = Math.min(1, radius / apart(at, middle));
    const [x, y] = [at.x - middle.x, at.y - middle.y].map((pixels) => Math.round(2 * share * pixels) / 2);
    return { x: middle.x + x, y: middle.y + y };
  }
  const signs: [Spot, Sign][] = [];
  const { me, entities } = kit.session;
  for (const entity of entities.values()) {
    const { kind, look, position: at } = entity;
    if (entity === me && heading !== undefined) continue;
    if (apart(at, position) > radius * lens.metersPerPixel) continue;
    if (inDungeon && Math.abs(at.z - position.z) > STOREY_METERS) continue;
    if (kind === 'player' && !look?.plate?.hidden)
      signs.push([place(at), { shape: 'dot', size: 3.2, color: entity === me ? EMBER : FRIEND }]);
    else if (look?.prompt && entity.name && !look.plate?.hidden)
      signs.push([place(at), { shape: 'dot', size: 2, color: GOLD, edge: INK }]);
  }
  for (const { at, color } of kit.goals()) signs.push([place(at), { shape: 'diamond', size: 4.5, color, edge: INK }]);
  const goal = kit.planet?.navigator.journey?.goal;
  if (goal) signs.push([place(goal), { shape: 'dot', size: 4, color: ROUTE }]);
  if (heading !== undefined)
    signs.push([middle, { shape: 'arrow', size: 6, color: EMBER, heading: Math.round(heading) }]);
  return signs;
}

/** Returns a function that gives the span to show, from the usual one. A single leap is a teleport, and no speed. */
function createWidener(): (at: Spot, usual: number) => number {
  let last: (Spot & { ms: number; speed: number; span: number }) | undefined;
  return ({ x, y }, usual) => {
    const ms = performance.now();
    const seconds = last ? Math.max(ms - last.ms, REDRAW_MS) / 1000 : 1;
    const speed = last ? apart(last, { x, y }) / seconds : 0;
    const wanted = Math.max(usual, AHEAD.seconds * Math.min(speed, last?.speed ?? 0));
    const before = last?.span ?? wanted;
    const isThere = Math.abs(wanted / before - 1) < 0.01;
    const span = isThere ? wanted : before * (wanted / before) ** easing(seconds, AHEAD.halfLifeSeconds);
    last = { x, y, ms, speed, span };
    return span;
  };
}

function createDrawer(kit: MapKit, canvas: HTMLCanvasElement): () => void {
  let drawn = { state: '', shown: [] as unknown[] };
  const widen = kit.planet && createWidener();
  return () => {
    const side = canvas.clientWidth;
    if (side === 0 || document.hidden) return;
    const here = kit.here();
    const { minX, minY, maxX, maxY } = kit.session.world.bounds;
    const usual = here.inDungeon ? SPAN.dungeon : here.heading === undefined ? SPAN.flying : SPAN.walking;
    const span = widen?.(here.position, usual) ?? usual;
    const metersPerPixel = Math.min(span, Math.max(SPAN.least, maxX - minX, maxY - minY)) / side;
    const lens = { x: here.position.x, y: here.position.y, metersPerPixel, width: side, height: side };
    const signs = signsOf(kit, here, lens);
    const pose = [lens.x, lens.y, here.position.z].map((meters) => (2 * meters) / metersPerPixel);
    const state = JSON.stringify([[...pose, here.gaze, side, span, kit.tiles.version].map(Math.round), signs]);
    const shown = [kit.planet?.navigator.journey, ...kit.goals().map(({ route }) => route)];
    if (state === drawn.state && shown.every((part, at) => part === drawn.shown[at])) return;
    drawn = { state, shown };
    const pen = penFor(canvas);
    if (here.inDungeon) drawFloorPlan(pen, lens, kit.session.space, here.position);
    else kit.tiles.draw(pen, lens);
    if (!here.inDungeon) drawRoutes(pen, lens, kit);
    drawGaze(pen, toPixels(lens, lens), here.gaze, 0.4 * side);
    for (const [at, sign] of signs) drawSign(pen, at, sign);
    canvas.ariaBusy = String(!here.inDungeon && !kit.tiles.isComplete);
  };
}

/** North is up. Pressing it opens the world map. */
export function Minimap({ kit, hud }: { kit: MapKit; hud: HudState }): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  const journey = useJourney(kit);
  useEffect(() => {
    const timer = setInterval(createDrawer(kit, canvas.current!), REDRAW_MS);
    return () => clearInterval(timer);
  }, [kit]);
  return (
    <button
      type="button"
      class="minimap"
      aria-label="Map"
      disabled={!hud.ui.view.map}
      onClick={() => hud.actions.press('map')}
    >
      <canvas ref={canvas} />
      <span class="north">N</span>
      {journey && <span class="way">{journey.brief}</span>}
      <Keys names={capsOf(hud, 'map')} />
    </button>
  );
}
