import type { EntityReport, EntityRow, Page } from '@portalspace/protocol';
import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { useLive } from './asking.ts';
import { Search } from './fields.tsx';
import type { ToolProps } from './tool.ts';
import { Tree } from './tree.tsx';

interface Props extends ToolProps {
  selected: number | undefined;
  select(id: number | undefined): void;
}

function Report({ ask, layers, selected, select }: Props): JSX.Element {
  const { answer: report, problem } = useLive(200, () => ask<EntityReport>('entity', { id: selected }), []);
  useEffect(() => {
    layers.selected = report;
    return () => (layers.selected = undefined);
  }, [report]);
  return (
    <div class="tool" role="tabpanel">
      <div class="bar">
        <button type="button" aria-label="Back to the list" onClick={() => select(undefined)}>
          ‹
        </button>
        <h2 dir="auto">{report?.label}</h2>
        <small>
          {report?.kind} #{selected}
        </small>
      </div>
      <div class="scroll">
        {problem && <p class="trouble">{problem}</p>}
        {report?.owner && (
          <p>
            Owned by the plugin <b>{report.owner}</b>
          </p>
        )}
        {report?.sections
          .filter(([, values]) => Object.keys(values).length > 0)
          .map(([title, values]) => (
            <section key={title}>
              <h3>{title}</h3>
              <Tree value={values} select={select} />
            </section>
          ))}
      </div>
    </div>
  );
}

function List({ ask, rig, select }: Props): JSX.Element {
  const [search, setSearch] = useState('');
  const { answer, problem } = useLive(1000, () => ask<Page<EntityRow>>('entities', { ...rig.shot.eye, search }), [
    search,
  ]);
  const { rows = [], count = 0 } = answer ?? {};
  return (
    <div class="tool" role="tabpanel">
      <div class="bar">
        <Search label="Find by name, plugin or #id" text={search} onText={setSearch} />
      </div>
      <div class="scroll">
        {problem ? <p class="trouble">{problem}</p> : <p>Click anything in the world, or choose it here.</p>}
        {rows.map(({ id, kind, label, owner }) => (
          <button key={id} type="button" class="row" onClick={() => select(id)}>
            <bdi>{label}</bdi>
            <small>{owner ?? kind}</small>
          </button>
        ))}
        {count > rows.length && <p>{count - rows.length} more are further away.</p>}
      </div>
    </div>
  );
}

export const Entities = (props: Props): JSX.Element =>
  props.selected === undefined ? <List {...props} /> : <Report key={props.selected} {...props} />;
