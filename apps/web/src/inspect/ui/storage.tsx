import type { Page, Shown, StoredRow } from '@portalspace/protocol';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Query } from '../link.ts';
import { useLive } from './asking.ts';
import { Choice, Search } from './fields.tsx';
import type { ToolProps } from './tool.ts';
import { Tree } from './tree.tsx';

const SCOPES = ['world', 'player', 'game'] as const;

function Value({ ask, holder, row }: Pick<ToolProps, 'ask'> & { holder: Query; row: StoredRow }): JSX.Element | null {
  const { plugin, key, length } = row;
  // A large value is read less often.
  const { answer, problem } = useLive(
    1000 + length / 100,
    () => ask<{ value: Shown }>('value', { ...holder, plugin, key }),
    [],
  );
  return problem ? <p class="trouble">{problem}</p> : answer ? <Tree value={answer.value} /> : null;
}

export function Storage({ ask, session }: ToolProps): JSX.Element {
  const [filter, setFilter] = useState({
    scope: 'world' as (typeof SCOPES)[number],
    player: session.me?.name ?? '',
    search: '',
  });
  /** Where each page up to the one that is shown starts. */
  const [firsts, setFirsts] = useState([0]);
  const [opened, setOpened] = useState<string>();
  const first = firsts.at(-1)!;
  const { answer, problem } = useLive(1000, () => ask<Page<StoredRow>>('storage', { ...filter, first }), [
    filter,
    first,
  ]);
  const { rows = [], count = 0 } = answer ?? {};
  const end = first + rows.length;

  function change(changed: Partial<typeof filter>): void {
    setFilter({ ...filter, ...changed });
    setFirsts([0]);
    setOpened(undefined);
  }

  return (
    <div class="tool" role="tabpanel">
      <div class="bar">
        <Choice names={SCOPES} chosen={filter.scope} choose={(scope) => change({ scope })} />
        {filter.scope === 'player' && (
          <Search label="Player" text={filter.player} onText={(player) => change({ player })} />
        )}
        <Search label="Find" text={filter.search} onText={(search) => change({ search })} />
      </div>
      <div class="scroll">
        {problem && <p class="trouble">{problem}</p>}
        {answer && count === 0 && <p>Nothing is stored here.</p>}
        {rows.map((row, index) => {
          const id = JSON.stringify([row.plugin, row.key]);
          return (
            <div key={id}>
              {row.plugin !== rows[index - 1]?.plugin && <h3>{row.plugin}</h3>}
              <button
                type="button"
                class="row"
                aria-expanded={id === opened}
                onClick={() => setOpened(id === opened ? undefined : id)}
              >
                <bdi class="key">{row.key}</bdi>
                <code>{row.preview}</code>
              </button>
              {id === opened && <Value ask={ask} holder={filter} row={row} />}
            </div>
          );
        })}
      </div>
      {(first > 0 || end < count) && (
        <div class="bar">
          <button type="button" disabled={first === 0} onClick={() => setFirsts(firsts.slice(0, -1))}>
            Previous
          </button>
          <small>
            {first + 1} to {end} of {count}
          </small>
          <button type="button" disabled={end >= count} onClick={() => setFirsts([...firsts, end])}>
            Next
          </button>
        </div>
      )}
    </div>
  );
}
