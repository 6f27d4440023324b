// One storey of a plan, to draw on.
import { type BuildingPlan, type Cell, nameOfCell, PlanGrid, ROOM_USES, STAIR_MARKS, step } from '@portalspace/plans';
import type { JSX, TargetedPointerEvent } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { type Mark, markOfCell, padded, withFloor, withMark, withoutCell, withStairs } from './drawing.ts';

/** A mark of the plan's own, or a space to rub out. */
export type Pen = string;

const EDGE_PENS = '-DWG';
/** The rubber takes an edge that is this near, in cells, and otherwise the cell. */
const EDGE_REACH = 0.2;

function draw(plan: BuildingPlan, storey: number, pen: Pen, x: number, y: number): BuildingPlan {
  const cell = { storey, column: Math.floor(x), row: Math.floor(y) };
  const gaps = [y - cell.row, cell.column + 1 - x, cell.row + 1 - y, x - cell.column];
  const side = gaps.indexOf(Math.min(...gaps));
  const edge: Mark = markOfCell(step(cell, side, 0.5));
  // Near a corner, a line that is being drawn would catch the edges that cross it.
  const isAtCorner = gaps.toSorted((a, b) => a - b)[1] < EDGE_REACH;
  if (EDGE_PENS.includes(pen)) return isAtCorner ? plan : withMark(plan, storey, edge, pen);
  if (STAIR_MARKS.includes(pen)) return withStairs(plan, cell, STAIR_MARKS.indexOf(pen));
  if (pen !== ' ') return withFloor(plan, cell, pen);
  return gaps[side] < EDGE_REACH ? withMark(plan, storey, edge, ' ') : withoutCell(plan, cell);
}

function Square({ grid, cell, isFaulty }: { grid: PlanGrid; cell: Cell; isFaulty: boolean }): JSX.Element {
  const [mark, below] = [grid.markAt(cell), { ...cell, storey: cell.storey - 1 }];
  const side = STAIR_MARKS.indexOf(mark);
  const isWell = STAIR_MARKS.includes(grid.markAt(below));
  const kind = isFaulty
    ? 'faulty'
    : mark === ' '
      ? grid.isFloor(below)
        ? 'below'
        : 'empty'
      : isWell
        ? 'well'
        : 'floor';
  return (
    <g transform={`translate(${cell.column + 0.5} ${cell.row + 0.5})`}>
      <rect class={kind} x="-0.5" y="-0.5" width="1" height="1" />
      {side >= 0 && (
        <path
          class="steps"
          transform={`rotate(${90 * side})`}
          d="M-.35-.33h.7M-.35 0h.7M-.35.33h.7M0 .4v-.7l-.14.16m.14-.16l.14.16"
        />
      )}
      {mark in ROOM_USES && <text>{mark}</text>}
    </g>
  );
}

function Edges({ grid, cell }: { grid: PlanGrid; cell: Cell }): JSX.Element {
  const { column, row } = cell;
  return (
    <>
      <path class={grid.edgeOf(cell, 0)} d={`M${column} ${row}h1`} />
      <path class={grid.edgeOf(cell, 3)} d={`M${column} ${row}v1`} />
    </>
  );
}

interface Props {
  plan: BuildingPlan;
  storey: number;
  pen: Pen;
  faulty: Cell | undefined;
  /** At the end of each stroke. The plan has an empty cell all round. */
  onDraw(plan: BuildingPlan): void;
}

export function Sheet({ plan, storey, pen, faulty, onDraw }: Props): JSX.Element {
  // A quick click ends before the next render, so the handlers keep the stroke themselves.
  const stroke = useRef<BuildingPlan>(undefined);
  const [shown, show] = useState<BuildingPlan>();
  const setStroke = (drawn: BuildingPlan | undefined): void => show((stroke.current = drawn));
  const last = useRef<[number, number]>(null);
  const grid = new PlanGrid(shown ?? padded(plan));
  const cells = grid.cellsOn(storey);

  /** A quick hand leaves no gaps. */
  function drawTo({ clientX, clientY, currentTarget }: TargetedPointerEvent<SVGSVGElement>, on: BuildingPlan): void {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(currentTarget.getScreenCTM()!.inverse());
    const [fromX, fromY] = last.current ?? [x, y];
    const count = Math.max(1, Math.ceil(4 * Math.hypot(x - fromX, y - fromY)));
    const shares = Array.from({ length: count }, (_, at) => (at + 1) / count);
    last.current = [x, y];
    setStroke(
      shares.reduce(
        (drawn, share) => draw(drawn, storey, pen, fromX + share * (x - fromX), fromY + share * (y - fromY)),
        on,
      ),
    );
  }

  return (
    <svg
      class="sheet"
      role="img"
      aria-label={`Plan of storey ${storey + 1}`}
      viewBox={`0 0 ${grid.columns} ${grid.rows}`}
      onPointerDown={(event) => {
        if (event.button !== 0) return;
        event.currentTarget.setPointerCapture(event.pointerId);
        last.current = null;
        drawTo(event, padded(plan));
      }}
      onPointerMove={(event) => stroke.current && !STAIR_MARKS.includes(pen) && drawTo(event, stroke.current)}
      onPointerUp={() => {
        if (stroke.current) onDraw(stroke.current);
        setStroke(undefined);
      }}
      onPointerCancel={() => setStroke(undefined)}
    >
      {cells.map((cell, at) => (
        <Square
          key={at}
          grid={grid}
          cell={cell}
          isFaulty={faulty?.storey === storey && faulty.column === cell.column - 1 && faulty.row === cell.row - 1}
        />
      ))}
      {cells.map((cell, at) => (
        <Edges key={at} grid={grid} cell={cell} />
      ))}
      {cells
        .filter(({ column, row }) => (column === 0) !== (row === 0) && column < grid.columns - 1 && row < grid.rows - 1)
        .map(({ column, row }) => (
          <text key={`${column} ${row}`} class="name" x={column + 0.5} y={row + 0.5}>
            {row === 0 ? nameOfCell({ column: column - 1, row })[0] : row}
          </text>
        ))}
    </svg>
  );
}
