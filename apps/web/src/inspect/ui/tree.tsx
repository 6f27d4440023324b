import type { Shown } from '@portalspace/protocol';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';

type Branch = Shown[] | { [key: string]: Shown };

interface TreeProps {
  value: Shown;
  /** Another entity has been clicked. */
  select?(id: number): void;
}

/** An object of so few plain values, such as a position, fits on its line. */
const INLINE_VALUES_MAX = 4;
const ROWS_PER_STEP = 200;

const isBranch = (value: Shown): value is Branch => typeof value === 'object' && value !== null && !('$note' in value);
const fitsOnLine = (branch: Branch): boolean =>
  Object.keys(branch).length <= INLINE_VALUES_MAX && !Object.values(branch).some(isBranch);

function Leaf({ value, select }: TreeProps): JSX.Element {
  if (typeof value === 'number')
    return (
      <span class="number" title={`${value}`}>
        {Number(value.toFixed(3))}
      </span>
    );
  if (typeof value === 'string') return <bdi class="string">{JSON.stringify(value)}</bdi>;
  if (typeof value !== 'object' || value === null) return <span class="keyword">{String(value)}</span>;
  const { $note, $entity } = value as { $note: Shown; $entity?: Shown };
  const text = typeof $note === 'string' ? $note : JSON.stringify($note);
  if (typeof $entity !== 'number') return <i>{text}</i>;
  return (
    <button type="button" class="link" onClick={() => select?.($entity)}>
      {text}
    </button>
  );
}

function Row({ name, value, select }: TreeProps & { name: string }): JSX.Element {
  const [isOpen, setOpen] = useState(false);
  const key = <bdi class="key">{name}</bdi>;
  if (!isBranch(value))
    return (
      <li>
        {key} <Leaf value={value} select={select} />
      </li>
    );
  const isList = Array.isArray(value);
  if (fitsOnLine(value)) {
    const parts = Object.entries(value).map(([inner, held], index) => (
      <>
        {index > 0 && ', '}
        {!isList && `${inner} `}
        <Leaf value={held} select={select} />
      </>
    ));
    return (
      <li>
        {key}{' '}
        <span>
          {isList ? '[' : '{'}
          {parts}
          {isList ? ']' : '}'}
        </span>
      </li>
    );
  }
  return (
    <li>
      <details onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
        <summary>
          {key} <i>{isList ? `list of ${value.length}` : Object.keys(value).slice(0, 5).join(', ')}</i>
        </summary>
        {isOpen && <Tree value={value} select={select} />}
      </details>
    </li>
  );
}

/** A value, with whatever is nested in it folded. */
export function Tree({ value, select }: TreeProps): JSX.Element {
  const [countShown, setCountShown] = useState(ROWS_PER_STEP);
  const entries: [string, Shown][] = isBranch(value) ? Object.entries(value) : [['value', value]];
  return (
    <ul class="tree">
      {entries.slice(0, countShown).map(([name, held]) => (
        <Row key={name} name={name} value={held} select={select} />
      ))}
      {entries.length > countShown && (
        <li>
          <button type="button" class="link" onClick={() => setCountShown(countShown + ROWS_PER_STEP)}>
            {entries.length - countShown} more
          </button>
        </li>
      )}
    </ul>
  );
}
