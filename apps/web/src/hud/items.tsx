// What plugins put in the corners of the screen.
import type { Ui } from '@portalspace/client';
import type { JSX } from 'preact';
import { Element } from './elements.tsx';
import type { HudActions } from './state.ts';

const CORNERS = ['top-left', 'top', 'top-right', 'center', 'bottom-left', 'bottom', 'bottom-right'] as const;
export type Corner = (typeof CORNERS)[number];

/** An item for a corner that this page does not know goes in the first. */
export function Items({ ui, corner, actions }: { ui: Ui; corner: Corner; actions: HudActions }): JSX.Element {
  return (
    <>
      {ui.items.map((item) => {
        if (!('corner' in item) || (CORNERS.find((known) => known === item.corner) ?? CORNERS[0]) !== corner)
          return null;
        return <Element key={item.id} element={item} host={{ fetchPicture: actions.fetchPicture }} />;
      })}
    </>
  );
}
