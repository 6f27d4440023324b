import type { JSX } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { capsOf, Keys } from '../hud/keys.tsx';
import type { HudState } from '../hud/state.ts';
import { drawFloorPlan } from './floor-plan.ts';
import type { Here, MapKit } from './kit.ts';
import { apart, type Lens, type Spot, toPixels } from './lens.ts';
import { drawGaze, drawSign, EMBER, FRIEND, GOLD, INK, penFor, type Sign } from './pen.ts';
import { drawRoute } from './route-line.ts';

const REDRAW_MS = 50;
/** How many metres it shows from side to side. */
const SPAN = { dungeon: 64, walking: 120, flying: 480, least: 40 };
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
  if (heading !== undefined)
    signs.push([middle, { shape: 'arrow', size: 6, color: EMBER, heading: Math.round(heading) }]);
  return signs;
}

function createDrawer(kit: MapKit, canvas: HTMLCanvasElement): () => void {
  let drawn = { state: '', items: kit.session.ui.items };
  return () => {
    const side = canvas.clientWidth;
    if (side === 0 || document.hidden) return;
    const here = kit.here();
    const { minX, minY, maxX, maxY } = kit.session.world.bounds;
    const span = here.inDungeon ? SPAN.dungeon : here.heading === undefined ? SPAN.flying : SPAN.walking;
    const metersPerPixel = Math.min(span, Math.max(SPAN.least, maxX - minX, maxY - minY)) / side;
    const lens = { x: here.position.x, y: here.position.y, metersPerPixel, width: side, height: side };
    const signs = signsOf(kit, here, lens);
    const pose = [lens.x, lens.y, here.position.z].map((meters) => (2 * meters) / metersPerPixel);
    const state = JSON.stringify([[...pose, here.gaze, side, kit.tiles.version].map(Math.round), signs]);
    const { items } = kit.session.ui;
    if (state === drawn.state && items === drawn.items) return;
    drawn = { state, items };
    const pen = penFor(canvas);
    if (here.inDungeon) drawFloorPlan(pen, lens, kit.session.space, here.position);
    else kit.tiles.draw(pen, lens);
    for (const { route, color } of kit.goals()) if (route) drawRoute(pen, lens, route, color);
    drawGaze(pen, toPixels(lens, lens), here.gaze, 0.4 * side);
    for (const [at, sign] of signs) drawSign(pen, at, sign);
    canvas.ariaBusy = String(!here.inDungeon && !kit.tiles.isComplete);
  };
}

/** North is up. Pressing it opens the world map. */
export function Minimap({ kit, hud }: { kit: MapKit; hud: HudState }): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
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
      <Keys names={capsOf(hud, 'map')} />
    </button>
  );
}
