// The parts that plugins make their HUD of, in a corner or in a panel.
import type { UiElement } from '@portalspace/protocol';
import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { accent } from './colors.ts';
import type { HudActions } from './state.ts';

export type Part<Type extends UiElement['type']> = UiElement & { type: Type };

/** What holds the elements. Only a panel has controls. */
export interface Host {
  fetchPicture: HudActions['fetchPicture'];
  control?(element: Part<'field' | 'button'>): JSX.Element;
}

function Text({ text, size, color }: Part<'text'>): JSX.Element {
  // A new element for each text lets a countdown pop.
  return (
    <p key={size === 'large' && text} class="item-text" data-size={size} style={accent(color)} dir="auto">
      {text}
    </p>
  );
}

function Bar({ label, fraction, color }: Part<'bar'>): JSX.Element {
  return (
    <div
      class="item-bar"
      role="meter"
      aria-label={label}
      aria-valuenow={Math.round(100 * fraction)}
      style={{ ...accent(color), '--fraction': fraction }}
    >
      <span class="meter" />
      <bdi>{label}</bdi>
    </div>
  );
}

function List({ title, rows }: Part<'list'>): JSX.Element {
  return (
    <section class="item-list">
      {title && <h3 dir="auto">{title}</h3>}
      <ul>
        {rows.map(({ text, value, done }, index) => (
          <li key={index} data-done={done}>
            <bdi>{text}</bdi>
            {value && <bdi class="value">{value}</bdi>}
          </li>
        ))}
      </ul>
    </section>
  );
}

function Picture({ url, label, height, host }: Part<'image'> & { host: Host }): JSX.Element {
  const [source, setSource] = useState<string>();
  useEffect(() => {
    let isWanted = true;
    host.fetchPicture(url).then(
      (address) => isWanted && setSource(address),
      () => isWanted && setSource(undefined),
    );
    return () => void (isWanted = false);
  }, [url]);
  return <img class="item-image" src={source} alt={label} draggable={false} style={{ height: `${height}px` }} />;
}

function Table({ title, columns, rows, empty }: Part<'table'>): JSX.Element {
  return (
    <section class="item-list item-table">
      {title && <h3 dir="auto">{title}</h3>}
      <table>
        {rows.length > 0 && columns.some(({ label }) => label) && (
          <thead>
            <tr>
              {columns.map(({ label, align }, index) => (
                <th key={index} scope="col" data-align={align}>
                  <bdi>{label}</bdi>
                </th>
              ))}
            </tr>
          </thead>
        )}
        <tbody>
          {rows.map(({ cells, color, highlight }, index) => (
            <tr key={index} style={accent(color)} data-tinted={color !== undefined} aria-current={highlight}>
              {cells.map((cell, column) => (
                <td key={column} data-align={columns[column]?.align} style={accent(cell.color)}>
                  <bdi class={(cell.color ?? color) === undefined ? undefined : 'tinted'}>{cell.text}</bdi>
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      {rows.length === 0 && empty && (
        <p class="empty" dir="auto">
          {empty}
        </p>
      )}
    </section>
  );
}

function Group({ type, title, items, host }: Part<'row' | 'column'> & { host: Host }): JSX.Element {
  return (
    <section class="item-list item-group">
      {title && <h3 dir="auto">{title}</h3>}
      <div data-flow={type}>
        <Elements elements={items} host={host} />
      </div>
    </section>
  );
}

export function Element({ element, host }: { element: UiElement; host: Host }): JSX.Element | null {
  switch (element.type) {
    case 'text':
      return <Text {...element} />;
    case 'bar':
      return <Bar {...element} />;
    case 'list':
      return <List {...element} />;
    case 'image':
      return <Picture {...element} host={host} />;
    case 'table':
      return <Table {...element} />;
    case 'row':
    case 'column':
      return <Group {...element} host={host} />;
    default:
      return host.control?.(element) ?? null;
  }
}

/** A field is keyed by its id, so that what is typed into it outlasts a change to those before it. */
export function Elements({ elements, host }: { elements: UiElement[]; host: Host }): JSX.Element {
  return (
    <>
      {elements.map((element, index) => (
        <Element key={element.type === 'field' ? `field ${element.id}` : index} element={element} host={host} />
      ))}
    </>
  );
}
