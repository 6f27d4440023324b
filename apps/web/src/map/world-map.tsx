import type { MapNow } from '@portalspace/protocol';
import { formatPlace } from '@portalspace/space';
import type { JSX } from 'preact';
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { formatDistance } from '../hud/markers.ts';
import type { HudState } from '../hud/state.ts';
import { BookmarkForm } from './bookmark-form.tsx';
import { type Chart, type ChartHandlers, startChart } from './chart.ts';
import { JourneyCard, useJourney } from './journey.tsx';
import type { Gazetteer, MapKit } from './kit.ts';
import type { NamedPlace } from './labels.ts';
import { apart } from './lens.ts';
import { PAST_EDGE, SearchBox } from './search-box.tsx';
import { liveTargets, targetOfSpot, type Target } from './targets.ts';

const ASK_EVERY_MS = 2000;
const NO_PLACES: NamedPlace[] = [];

/** A command has been carried out after about this long. */
const ANSWER_MS = 300;
const TOWN_SIZES = ['hamlet', 'village', 'town', 'city'];

interface MapData {
  now?: MapNow;
  gazetteer?: Gazetteer;
  mayBookmark: boolean;
  /** Runs a command that changes the pins. */
  run(command: string): void;
}

/** Asks the server for as long as the map is open. After a failure, what was last known stays. */
function useMapData(kit: MapKit): MapData {
  const [now, setNow] = useState<MapNow>();
  const [gazetteer, setGazetteer] = useState<Gazetteer>();
  const [mayBookmark, setMayBookmark] = useState(false);
  useEffect(() => {
    let isOpen = true;
    async function keepAsking(): Promise<void> {
      if (!document.hidden) await Promise.allSettled([kit.now().then(setNow), kit.gazetteer().then(setGazetteer)]);
      setTimeout(() => isOpen && void keepAsking(), ASK_EVERY_MS);
    }
    void keepAsking();
    void kit.mayBookmark().then(setMayBookmark);
    return () => (isOpen = false);
  }, [kit]);
  function run(command: string): void {
    kit.session.say(command);
    setTimeout(() => void kit.now().then(setNow, () => undefined), ANSWER_MS);
  }
  return { now, gazetteer, mayBookmark, run };
}

/** A town's own name, or a number that no pin has. */
function suggestName({ kind, title }: Target, live: Target[]): string {
  let number = 1;
  while (live.some((pin) => pin.title === `Spot ${number}`)) number++;
  return kind === 'spot' ? `Spot ${number}` : title;
}

function Tool({
  label,
  path,
  ...rest
}: {
  label: string;
  path: string;
  onClick(): void;
  'aria-pressed'?: boolean;
}): JSX.Element {
  return (
    <button type="button" aria-label={label} title={label} {...rest}>
      <svg viewBox="0 0 20 20" aria-hidden>
        <path d={path} />
      </svg>
    </button>
  );
}

export function WorldMap({
  kit,
  hud: { ui, actions, worldName, playerName, device },
}: {
  kit: MapKit;
  hud: HudState;
}): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  const pointedAt = useRef<HTMLSpanElement>(null);
  const chart = useRef<Chart>(null);
  const { now, gazetteer, mayBookmark, run } = useMapData(kit);
  const journey = useJourney(kit);
  const [chosen, setChosen] = useState<Target>();
  const [isNaming, setNaming] = useState(false);
  const isFramed = useRef(true);
  const [showsGrid, showGrid] = useState(false);
  const live = useMemo(() => liveTargets(now), [now]);
  // A player who has been picked goes on moving.
  const picked =
    chosen?.kind === 'player' ? live.find(({ kind, title }) => kind === 'player' && title === chosen.title) : chosen;
  const places = gazetteer?.places ?? NO_PLACES;
  const close = (): void => actions.press('map');
  const backToCanvas = (): void => canvas.current!.focus();

  function pick(target: Target | undefined): void {
    setChosen(target);
    setNaming(false);
  }

  /** The button that was pressed goes, so the keys go back to the map. */
  function finish(): void {
    pick(undefined);
    backToCanvas();
  }

  function commandFor(target: Target): string | undefined {
    if (kit.isPastEdge(target)) return undefined;
    return target.command ?? (now?.travelCommand && `${now.travelCommand} ${target.place}`);
  }

  function startRoute(target: Target): void {
    kit.planet!.navigator.start(target, kit.traveller());
    isFramed.current = false;
    finish();
  }

  function endRoute(): void {
    kit.planet!.navigator.end();
    backToCanvas();
  }

  function bookmark({ x, y }: Target, name: string): void {
    run(`/bookmark ${name} @ ${formatPlace({ x, y })}`);
    finish();
  }

  function remove(command: string): void {
    run(command);
    finish();
  }

  function findMe(): void {
    const { position } = kit.here();
    chart.current!.visit(position);
    pick(targetOfSpot(position, kit.coordinatesOf));
  }

  function go(command: string): void {
    actions.travel(command);
    close();
  }

  async function lookAt(target: Target): Promise<void> {
    const viewpoint = await kit.viewpointOver(target);
    if (!canvas.current) return;
    close();
    actions.flyTo(viewpoint);
  }

  function describe(target: Target): string {
    const here = kit.here();
    if (target.inDungeon) return 'In a dungeon';
    if (kit.isPastEdge(target)) return PAST_EDGE;
    const away = here.inDungeon ? kit.coordinatesOf(target) : formatDistance(apart(target, here.position));
    return TOWN_SIZES.includes(target.kind) ? `${target.kind} · ${away}` : away;
  }

  const onDoubleClick = useRef<ChartHandlers['onDoubleClick']>(null);
  onDoubleClick.current = (target) => {
    const command = commandFor(target);
    if (kit.isPastEdge(target)) return;
    if (command) go(command);
    else if (playerName === undefined && ui.view.fly) void lookAt(target);
    else chart.current!.visit(target);
  };

  useLayoutEffect(() => {
    const showing = new AbortController();
    const handlers: ChartHandlers = {
      onPick: pick,
      onDoubleClick: (target) => onDoubleClick.current!(target),
      onHover: (coordinates) => (pointedAt.current!.textContent = coordinates),
    };
    chart.current = startChart(canvas.current!, kit, handlers, showing.signal);
    backToCanvas();
    return () => showing.abort();
  }, [kit]);

  useLayoutEffect(() => {
    chart.current!.show({ places, live, picked, loaded: showsGrid ? now?.loaded : undefined }, gazetteer?.bounds);
  }, [places, live, picked, showsGrid, now, gazetteer]);

  useEffect(() => {
    if (isFramed.current || !journey?.points.length) return;
    isFramed.current = true;
    chart.current!.frame([...journey.points, journey.goal]);
  }, [journey]);

  function choose(target: Target): void {
    pick(target);
    if (!target.inDungeon) chart.current!.visit(target);
    backToCanvas();
  }

  const here = kit.here();
  const command = picked && commandFor(picked);
  const isOnMap = picked !== undefined && !picked.inDungeon && !kit.isPastEdge(picked);
  return (
    <section class="card menu world-map" role="dialog" aria-label="World map" data-menu>
      <header>
        <h2 dir="auto">{worldName}</h2>
        <span ref={pointedAt} class="coordinates" />
        <SearchBox
          live={live}
          places={places}
          kit={kit}
          middle={() => chart.current!.middle}
          describe={describe}
          onChoose={choose}
          onLeave={backToCanvas}
        />
        <button type="button" class="close" aria-label="Close the map" onClick={close}>
          ×
        </button>
      </header>
      <div class="sheet-of-map">
        <canvas
          ref={canvas}
          tabIndex={0}
          role="img"
          aria-label="Arrow keys pan, plus and minus zoom, Enter picks the middle"
        />
        <div class="rose" aria-hidden />
        <div class="tools">
          <Tool label="Zoom in" path="M10 4v12M4 10h12" onClick={() => chart.current!.zoom(2)} />
          <Tool label="Zoom out" path="M4 10h12" onClick={() => chart.current!.zoom(0.5)} />
          {!here.inDungeon && <Tool label="Where I am" path="M10 3l5.5 13L10 13l-5.5 3z" onClick={findMe} />}
          <Tool
            label="The whole world"
            path="M3 8V3h5M12 3h5v5M17 12v5h-5M8 17H3v-5"
            onClick={() => chart.current!.showAll()}
          />
          {now && now.loaded.length > 0 && (
            <Tool
              label="Loaded chunks"
              path="M3 7h14M3 13h14M7 3v14M13 3v14"
              aria-pressed={showsGrid}
              onClick={() => showGrid(!showsGrid)}
            />
          )}
        </div>
        {journey && <JourneyCard journey={journey} onEnd={endRoute} />}
        {picked && isNaming ? (
          <BookmarkForm
            suggestion={suggestName(picked, live)}
            onSave={(name) => bookmark(picked, name)}
            onLeave={finish}
          />
        ) : picked ? (
          <div class="picked" role="status">
            <p>
              <bdi>{picked.title}</bdi>
              <small>
                {picked.kind !== 'spot' && !picked.inDungeon && !here.inDungeon && `${kit.coordinatesOf(picked)} · `}
                {describe(picked)}
              </small>
            </p>
            {picked.removeCommand && (
              <button type="button" onClick={() => remove(picked.removeCommand!)}>
                Remove
              </button>
            )}
            {isOnMap && mayBookmark && picked.kind !== 'pin' && (
              <button type="button" onClick={() => setNaming(true)}>
                Bookmark
              </button>
            )}
            {isOnMap && kit.planet && (
              <button type="button" onClick={() => startRoute(picked)}>
                Route
              </button>
            )}
            {isOnMap && ui.view.fly && (
              <button type="button" onClick={() => void lookAt(picked)}>
                Look
              </button>
            )}
            {command && (
              <button type="button" class="primary" onClick={() => go(command)}>
                Go there
              </button>
            )}
          </div>
        ) : (
          <p class="picked tip">
            {here.inDungeon && 'You are in a dungeon. '}
            {device === 'touch' ? 'Tap' : 'Click'} a spot
            {now?.travelCommand && `, or double-${device === 'touch' ? 'tap' : 'click'} to go there`}
          </p>
        )}
      </div>
    </section>
  );
}
