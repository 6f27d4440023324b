import { BRUSH_METERS_MAX } from '@portalspace/protocol';
import { clamp } from '@portalspace/space';
import { isTextField, openMenu } from '../input/menus.ts';
import { GRID } from './arranging.ts';
import type { Hand, HandParts } from './hand.ts';
import { hasTool } from './state.ts';
import { vertexMetersOf } from './strokes.ts';
import type { Shortcut } from './tool.ts';

const SCALE_STEP = 1.1;

/** While building, these keys come before the page's and the plugins'. None takes Ctrl: with W, it would close the tab. */
export function watchShortcuts({ desk, actions, tools }: HandParts, hand: Hand, signal: AbortSignal): void {
  function resize(steps: number): void {
    const { tool, brush } = desk.state;
    if (tool !== 'terrain') return actions.adjust({ factor: SCALE_STEP ** steps });
    desk.set({
      brush: { ...brush, radius: clamp(brush.radius + steps * vertexMetersOf(desk.state), 0, BRUSH_METERS_MAX) },
    });
  }

  function backOut(): boolean {
    const { load, recasting, selection } = desk.state;
    if (hand.cancel()) return true;
    if (recasting) actions.select(selection);
    else if (load) desk.set({ load: undefined });
    else if (desk.selected().length > 0) desk.set({ selection: [] });
    else return false;
    return true;
  }

  const onSelected =
    (act: (shift: boolean) => void): Shortcut =>
    (shift) =>
      desk.state.tool === 'select' && act(shift);
  const byKey: Record<string, Shortcut> = {
    Digit1: () => actions.chooseTool('select'),
    Digit2: () => actions.chooseTool('place'),
    Digit3: () => hasTool(desk.state.catalogue, 'terrain') && actions.chooseTool('terrain'),
    ...Object.fromEntries([...tools.keys()].map((name, at) => [`Digit${at + 4}`, () => actions.chooseTool(name)])),
    KeyR: (shift) => desk.state.tool !== 'terrain' && actions.adjust({ degrees: shift ? -GRID.degrees : GRID.degrees }),
    BracketLeft: () => resize(-1),
    BracketRight: () => resize(1),
    KeyG: onSelected(() => actions.drop()),
    KeyZ: (shift) => actions.takeBack(shift ? 'redo' : 'undo'),
    KeyX: onSelected((shift) => (shift ? actions.copy() : actions.duplicate())),
    KeyV: () => actions.paste(),
    Delete: onSelected(() => actions.remove()),
    Backspace: onSelected(() => actions.remove()),
    Escape: backOut,
  };

  function onKeyDown(event: KeyboardEvent): void {
    const { target, code, shiftKey } = event;
    const isTyping = isTextField(target) || (target instanceof Element && target.closest('textarea, select, .script'));
    if (isTyping || event.altKey || event.ctrlKey || event.metaKey || openMenu()) return;
    const tool = tools.get(desk.state.tool);
    // The other keys work on things, which such a tool does not show.
    const isShared = !tool || /^(?:Digit|KeyZ)/.test(code);
    const shortcuts = [code === 'Escape' && tool && (() => hand.cancel()), tool?.keys?.[code], isShared && byKey[code]];
    if (!shortcuts.some((shortcut) => shortcut && shortcut(shiftKey) !== false)) return;
    event.preventDefault();
    event.stopPropagation();
  }
  addEventListener('keydown', onKeyDown, { signal, capture: true });
}
