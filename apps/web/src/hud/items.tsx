// The texts, bars and lists that plugins put in the corners of the screen.
import type { Ui, UiItem } from '@portalspace/client';
import type { JSX } from 'preact';
import { accent } from './colors.ts';

const CORNERS = ['top-left', 'top', 'top-right', 'center', 'bottom-left', 'bottom', 'bottom-right'] as const;
export type Corner = (typeof CORNERS)[number];

function Text({ text, size, color }: UiItem<'text'>): JSX.Element {
  // A new element for each text lets a countdown pop.
  return (
    <p key={size === 'large' && text} class="item-text" data-size={size} style={accent(color)} dir="auto">
      {text}
    </p>
  );
}

function Bar({ label, fraction, color }: UiItem<'bar'>): JSX.Element {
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

function List({ title, rows }: UiItem<'list'>): JSX.Element {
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

/** An item for a corner that this page does not know goes in the first. */
export function Items({ ui, corner }: { ui: Ui; corner: Corner }): JSX.Element {
  return (
    <>
      {ui.items.map((item) => {
        if (!('corner' in item) || (CORNERS.find((known) => known === item.corner) ?? CORNERS[0]) !== corner)
          return null;
        if (item.type === 'text') return <Text key={item.id} {...item} />;
        return item.type === 'bar' ? <Bar key={item.id} {...item} /> : <List key={item.id} {...item} />;
      })}
    </>
  );
}
