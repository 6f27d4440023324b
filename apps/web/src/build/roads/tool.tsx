import { besideLine, type Line, ROAD_LIMITS, splineThrough, type Spot } from '@portalspace/space';
import type { JSX } from 'preact';
import type { ToolMaker } from '../tool.ts';
import { pathThrough } from '../ui/paths.ts';
import { Slider } from '../ui/settings.tsx';
import { RoadDrawing } from './drawing.ts';

const DRAFT_STEP_METERS = 4;
const MODES = { draw: 'Draw', remove: 'Remove' } as const;

export const createRoadTool: ToolMaker = (parts, signal) => {
  if (parts.session.world.source.type !== 'planet') return undefined;
  const drawing = new RoadDrawing(parts, signal);

  function Edges({ line, width = 8, kind }: { line: Line; width?: number; kind: string }): JSX.Element {
    const edges = [-width / 2, width / 2].map((meters) =>
      besideLine(line, meters).map((spot) => drawing.onGround(spot)),
    );
    const dashes = kind.includes('removed') ? '6 6' : undefined;
    return (
      <path
        class={`outline ${kind}`}
        stroke-dasharray={dashes}
        d={edges.map((edge) => pathThrough(parts, edge)).join('')}
      />
    );
  }

  function Knot({ spot }: { spot: Spot }): JSX.Element | null {
    const pixel = parts.view.project(drawing.onGround(spot));
    return pixel ? <circle class="outline chosen" cx={pixel.x} cy={pixel.y} r={7} fill="var(--cream)" /> : null;
  }

  function Overlay(): JSX.Element {
    const { draft, cursor, selected, selectedKey, hoveredKey, mode } = drawing;
    const next = draft.length > 0 && cursor ? [...draft, cursor] : draft;
    const shown = drawing.roads.all.filter(
      ([key, { removes }]) => key !== selectedKey && (removes === undefined ? key === hoveredKey : mode === 'remove'),
    );
    return (
      <>
        {shown.map(([key, road]) => (
          <Edges key={key} line={drawing.lineOf(road)} width={road.width} kind={road.removes ? 'removed' : 'hovered'} />
        ))}
        {selected && <Edges line={drawing.lineOf(selected)} width={selected.width} kind="chosen" />}
        {next.length > 1 && <Edges line={splineThrough(next, DRAFT_STEP_METERS)} width={drawing.width} kind="chosen" />}
        {(selected?.points.map(([x, y]) => ({ x, y })) ?? draft).map((spot, at) => (
          <Knot key={at} spot={spot} />
        ))}
      </>
    );
  }

  function setWidth(width: number): void {
    drawing.width = width;
    drawing.change({ width });
    parts.desk.set({});
  }

  function Panel(): JSX.Element {
    const { mode, selected, draft } = drawing;
    const width = selected?.width ?? drawing.width;
    return (
      <>
        <div class="brushes">
          {(['draw', 'remove'] as const).map((each) => (
            <button key={each} type="button" aria-pressed={mode === each} onClick={() => drawing.setMode(each)}>
              {MODES[each]}
            </button>
          ))}
        </div>
        {mode === 'remove' ? (
          <p class="aside">
            Click a road to remove it, from one junction to the next. Click a dashed one to bring it back.
          </p>
        ) : (
          <>
            <p class="aside">Click along the way that the road should go. It joins the roads that it touches.</p>
            <Slider
              label="Width"
              value={width}
              range={[ROAD_LIMITS.widthMin, ROAD_LIMITS.widthMax, 2]}
              reading={`${width} m`}
              set={setWidth}
            />
            <div class="brushes">
              <button type="button" disabled={draft.length < 2} onClick={() => drawing.finish()}>
                Build
              </button>
            </div>
          </>
        )}
      </>
    );
  }

  function hints(): [string, string][] {
    if (drawing.mode === 'remove') return [['Click', 'Remove or restore']];
    if (drawing.draft.length > 0)
      return [
        ['Click', 'Add a point'],
        ['Enter', 'Build'],
        ['Delete', 'Take a point back'],
        ['Esc', 'Stop'],
      ];
    return drawing.selected
      ? [
          ['Drag', 'Move a point'],
          ['Delete', 'Remove'],
        ]
      : [
          ['Click', 'Start or select'],
          ['Shift', 'Start on a drawn road'],
        ];
  }

  return {
    label: 'Roads',
    icon: 'M8 3L4 21M16 3l4 18M12 5v2M12 11v2M12 17v3',
    Panel,
    Overlay,
    hints,
    update: (pointer) => drawing.update(pointer),
    press: (pointer) => drawing.press(pointer),
    click: (pointer, shift) => drawing.click(pointer, shift),
    keys: {
      Enter: () => drawing.finish(),
      Delete: () => drawing.remove(),
      Backspace: () => drawing.remove(),
      Escape: () => drawing.stop(),
    },
  };
};
