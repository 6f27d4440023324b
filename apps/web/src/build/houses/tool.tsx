import { type BuildingKind, type Climate, townPlan } from '@portalspace/buildings/towns';
import {
  type BuildingPlan,
  PLAN_CELL_METERS,
  PlanGrid,
  siteOfSaved,
  step,
  STOREY_METERS,
  type SavedBuilding,
} from '@portalspace/plans';
import { add, applyTransform, type Point, rotationOfHeading, type Vec3 } from '@portalspace/space';
import type { JSX } from 'preact';
import { GRID } from '../arranging.ts';
import { wordsOf } from '../field-values.ts';
import { materialsOf } from '../materials/known.ts';
import type { ToolMaker, ToolParts } from '../tool.ts';
import { pathThrough } from '../ui/paths.ts';
import { Choice } from '../ui/settings.tsx';
import { Editor } from './editor.tsx';
import { BuildingSite } from './site.ts';
import './houses.css';

const ONE_ROOM: BuildingPlan = { storeys: [{ rows: ['+W-D-W+', '|. . .|', '|     |', '|. . .|', '+-----+'] }] };
const KINDS: BuildingKind[] = ['cottage', 'house', 'shop', 'inn', 'block', 'hall'];
const CLIMATES: Climate[] = ['temperate', 'cold', 'dry', 'tropical'];
const HALF = PLAN_CELL_METERS / 2;
/** Of a cell, clockwise from the north-west, so that side `n` runs from corner `n` to the next. */
const CORNERS: Vec3[] = [
  [-HALF, HALF, 0],
  [HALF, HALF, 0],
  [HALF, -HALF, 0],
  [-HALF, -HALF, 0],
];

/** The foot and the top of its outer walls, their corners, and its outer doors. */
function outlineOf(building: SavedBuilding): Point[][] {
  const [{ plan, x, y, z, heading }, grid] = [siteOfSaved(building), new PlanGrid(building.plan)];
  const frame = { origin: [x, y, z] as Vec3, rotation: rotationOfHeading(heading) };
  const cells = plan.storeys.flatMap((_, storey) => grid.cellsOn(storey).filter((cell) => grid.isFloor(cell)));
  return cells.flatMap((cell) =>
    [0, 1, 2, 3].flatMap((side) => {
      if (grid.isFloor(step(cell, side))) return [];
      const next = (side + 1) % 4;
      const at = (corner: number, up: number): Point => {
        const [east, north, height] = applyTransform(frame, add(add(grid.middleOf(cell), CORNERS[corner]), [0, 0, up]));
        return { x: east, y: north, z: height };
      };
      return [
        cell.storey === 0 ? [at(side, 0), at(next, 0)] : [],
        grid.isFloor({ ...cell, storey: cell.storey + 1 }) ? [] : [at(side, STOREY_METERS), at(next, STOREY_METERS)],
        grid.isFloor(step(cell, next)) ? [] : [at(next, 0), at(next, STOREY_METERS)],
        grid.edgeOf(cell, side) === 'door' ? [at(side, 0), at(side, 2.5), at(next, 2.5), at(next, 0)] : [],
      ];
    }),
  );
}

function Outline({
  parts,
  building,
  kind,
}: {
  parts: ToolParts;
  building: SavedBuilding | undefined;
  kind: string;
}): JSX.Element {
  const lines = building ? outlineOf(building) : [];
  return <path class={`outline ${kind}`} d={lines.map((line) => pathThrough(parts, line)).join('')} />;
}

export const createHouseTool: ToolMaker = (parts, signal) => {
  const site = new BuildingSite(parts, signal);
  const choice = { climate: CLIMATES[0], kind: '', variety: 0 };

  /** Choosing the same kind again gives the next plan of that kind. */
  function hold(kind: BuildingKind | 'empty'): void {
    choice.variety = site.held && kind === choice.kind ? choice.variety + 1 : 0;
    choice.kind = kind;
    const plan = kind === 'empty' ? ONE_ROOM : townPlan({ ...choice, kind, width: Infinity, depth: Infinity });
    // Its front is towards the camera.
    const facing = 90 * Math.round(parts.rig.shot.aim.heading / 90) + 180;
    site.hold({ plan, position: { x: 0, y: 0, heading: site.held?.position.heading ?? ((facing % 360) + 360) % 360 } });
  }

  const Starts = (): JSX.Element => (
    <>
      <p class="aside">Click a building that a builder has made to draw on its plan, or start a new one.</p>
      <Choice
        label="Climate"
        of={CLIMATES}
        value={choice.climate}
        set={(climate) => ((choice.climate = climate), site.select(undefined))}
      />
      <div class="brushes">
        {(['empty', ...KINDS] as const).map((kind) => (
          <button
            key={kind}
            type="button"
            aria-pressed={!!site.held && kind === choice.kind}
            onClick={() => hold(kind)}
          >
            {wordsOf(kind)}
          </button>
        ))}
      </div>
      {site.held && choice.kind !== 'empty' && <p class="aside">Press it again for another plan.</p>}
    </>
  );

  return {
    label: 'Houses',
    icon: 'M3 12l9-8 9 8M5.5 10v10h13V10M10 20v-6h4v6',
    Panel: () =>
      site.selected ? (
        <Editor
          key={site.selectedKey}
          site={site}
          building={site.selected}
          materials={[...materialsOf(parts.session).keys()]}
        />
      ) : (
        <Starts />
      ),
    Overlay: () => (
      <>
        <Outline
          parts={parts}
          building={site.ghost ?? site.buildings.get(site.hoveredKey ?? '')}
          kind={site.ghost ? 'chosen' : 'hovered'}
        />
        <Outline
          parts={parts}
          building={site.ghost ? undefined : site.buildings.get(site.selectedKey ?? '')}
          kind="chosen"
        />
      </>
    ),
    hints() {
      if (site.held)
        return [
          ['Click', 'Put down'],
          ['Shift', 'Keep placing'],
          ['R', 'Turn'],
          ['Esc', 'Stop'],
        ];
      return site.selected
        ? [
            ['Drag', 'Move'],
            ['R', 'Turn'],
            ['X', 'Copy'],
            ['Delete', 'Remove'],
          ]
        : [
            ['Click', 'Select'],
            ['Drag', 'Look'],
          ];
    },
    update: (pointer) => site.update(pointer),
    press: (pointer) => site.press(pointer),
    click: (pointer, shift) => site.click(pointer, shift),
    keys: {
      KeyR: (shift) => site.turn(shift ? -GRID.degrees : GRID.degrees),
      KeyX: () => site.selected && !site.draft && site.hold(site.selected),
      KeyZ: () => site.dropDraft(),
      Delete: () => site.remove(),
      Backspace: () => site.remove(),
      Escape: () => (site.held ?? site.selected) !== undefined && site.select(undefined),
    },
  };
};
