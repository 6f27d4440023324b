import { type Profile, PROFILED_TICKS_MAX, type ProfiledTick, type ProfileRow } from '@portalspace/protocol';
import type { JSX } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { type Ask, repeat } from '../link.ts';
import { Timeline } from './timeline.tsx';
import type { ToolProps } from './tool.ts';

interface Total extends ProfileRow {
  row: number;
  meanMs: number;
  worstMs: number;
  calls: number;
}

const PAUSE_MS = 500;
const PHASE_COLORS = ['#7aa2ff', '#46d6a8', '#ffc857', '#b79bff', '#ff8fa3', '#5fd3f3', '#c5d86d', '#9aa3b5'];
const ROW_COLOR = '#ffd27f';
const HEADINGS = { phase: 'Phases', system: 'Systems', handler: 'Handlers' } as const;
const EMPTY: Profile = { recording: '', rows: [], ticks: [] };

function addUp(rows: ProfileRow[], ticks: ProfiledTick[]): Total[] {
  const totals = rows.map((named, row) => ({ ...named, row, meanMs: 0, worstMs: 0, calls: 0 }));
  for (const { spent } of ticks) {
    for (const [row, ms, calls] of spent) {
      totals[row].meanMs += ms / ticks.length;
      totals[row].worstMs = Math.max(totals[row].worstMs, ms);
      totals[row].calls += calls;
    }
  }
  return totals;
}

/** Follows the server's recording while `isOn`, and ends it after that. */
function useProfile(ask: Ask, isOn: boolean, setProblem: (problem?: string) => void): Profile {
  const [profile, setProfile] = useState(EMPTY);
  const stopped = useRef<Promise<unknown>>(null);
  useEffect(() => {
    if (!isOn) return undefined;
    const watching = new AbortController();
    let known = EMPTY;
    let asked: Promise<unknown> = Promise.resolve(stopped.current);
    async function renew(): Promise<void> {
      const news = await ask<Profile>('profile', { recording: known.recording, after: known.ticks.at(-1)?.number });
      const earlier = news.recording === known.recording ? known.ticks : [];
      setProfile((known = { ...news, ticks: [...earlier, ...news.ticks].slice(-PROFILED_TICKS_MAX) }));
      setProblem(undefined);
    }
    // One request at a time, since one that came after the end would begin another recording.
    const renewInTurn = (): Promise<unknown> =>
      (asked = asked.then(renew).catch((error: Error) => setProblem(error.message)));
    void repeat(PAUSE_MS, renewInTurn, watching.signal);
    return () => {
      watching.abort();
      // Without this it ends by itself, a few seconds later.
      stopped.current = asked.then(() => ask('profile', {}, { method: 'DELETE' })).catch(() => undefined);
    };
  }, [isOn]);
  return profile;
}

async function saveTrace({ ask, session }: ToolProps): Promise<void> {
  const file = new Blob([JSON.stringify(await ask('trace'))], { type: 'application/json' });
  const href = URL.createObjectURL(file);
  const download = `${session.world.id.replace(/[^\w-]/g, '-')}-trace.json`;
  Object.assign(document.createElement('a'), { href, download }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** It goes on recording while another tab is shown. */
export function Profiler(props: ToolProps & { isShown: boolean }): JSX.Element | null {
  const [isOn, setOn] = useState(false);
  const [problem, setProblem] = useState<string>();
  const [chosenTick, chooseTick] = useState<number>();
  const [chosenRow, chooseRow] = useState<number>();
  const { recording, rows, ticks } = useProfile(props.ask, isOn, setProblem);
  useEffect(() => [chooseTick, chooseRow].forEach((choose) => choose(undefined)), [recording]);
  if (!props.isShown) return null;

  const tick = ticks.find(({ number }) => number === chosenTick);
  const totals = addUp(rows, tick ? [tick] : ticks);
  const phases = totals.filter(({ kind }) => kind === 'phase');
  const colorOf = ({ row }: Total): string =>
    PHASE_COLORS[phases.findIndex((phase) => phase.row === row) % PHASE_COLORS.length] ?? ROW_COLOR;
  const charted = totals.filter(({ row }) => row === chosenRow);
  const series = (charted.length > 0 ? charted : phases).map((total) => ({ row: total.row, color: colorOf(total) }));
  const meanMs = phases.reduce((sum, phase) => sum + phase.meanMs, 0);
  const worstMs = Math.max(...ticks.map(({ ms }) => ms));

  function table(kind: ProfileRow['kind']): JSX.Element {
    const listed = totals.filter((total) => total.kind === kind && total.calls > 0);
    if (kind !== 'phase') listed.sort((a, b) => b.meanMs - a.meanMs);
    return (
      <tbody key={kind}>
        <tr>
          <th scope="col">{HEADINGS[kind]}</th>
          <th scope="col">Mean</th>
          <th scope="col">Worst</th>
          <th scope="col">Calls</th>
        </tr>
        {listed.map((total) => (
          <tr key={total.row} style={{ '--tint': colorOf(total), '--share': `${(100 * total.meanMs) / meanMs}%` }}>
            <td>
              <button
                type="button"
                aria-pressed={total.row === chosenRow}
                title={total.name}
                onClick={() => chooseRow(total.row === chosenRow ? undefined : total.row)}
              >
                {total.name}
              </button>
            </td>
            <td>{total.meanMs.toFixed(3)}</td>
            <td>{total.worstMs.toFixed(2)}</td>
            <td>{total.calls}</td>
          </tr>
        ))}
      </tbody>
    );
  }

  return (
    <div class="tool" role="tabpanel">
      <div class="bar">
        <button type="button" class="record" aria-pressed={isOn} onClick={() => setOn(!isOn)}>
          {isOn ? 'Stop' : 'Record'}
        </button>
        <small>
          {tick
            ? `Tick ${tick.number} took ${tick.ms.toFixed(2)} ms`
            : ticks.length > 0 && `Mean ${meanMs.toFixed(2)} ms, worst ${worstMs.toFixed(1)}`}
        </small>
        <button
          type="button"
          disabled={ticks.length === 0}
          onClick={() => void saveTrace(props).catch((error: Error) => setProblem(error.message))}
        >
          Save trace
        </button>
      </div>
      {ticks.length > 0 && <Timeline ticks={ticks} series={series} chosen={chosenTick} choose={chooseTick} />}
      <div class="scroll">
        {problem && <p class="trouble">{problem}</p>}
        {ticks.length === 0 ? (
          <p>
            Record to see where the time of each tick goes. Then click a bar for that tick, or a row for its own chart.
          </p>
        ) : (
          <table class="costs">{(['phase', 'handler', 'system'] as const).map(table)}</table>
        )}
      </div>
    </div>
  );
}
