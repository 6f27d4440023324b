// Moves the focus around whatever menu is open, for arrow keys and gamepads alike.

/** Right and down. */
export type Direction = readonly [number, number];

export const ARROWS: ReadonlyMap<string, Direction> = new Map([
  ['ArrowUp', [0, -1]],
  ['ArrowDown', [0, 1]],
  ['ArrowLeft', [-1, 0]],
  ['ArrowRight', [1, 0]],
]);

/** Something that is in line wins over something that is this many times nearer. */
const SIDEWAYS_COST = 4;

/** The one on top: later in the page is higher. */
export function openMenu(): HTMLElement | undefined {
  return [...document.querySelectorAll<HTMLElement>('[data-menu], .screen .card')].at(-1);
}

const stopsIn = (menu: HTMLElement): HTMLElement[] =>
  [...menu.querySelectorAll<HTMLElement>('button:enabled, input:enabled')].filter((stop) => stop.offsetParent);

export const isTextField = (target: unknown): boolean => target instanceof HTMLInputElement && target.type !== 'range';

/** On its first choice, or failing that on its close button. */
export function focusFirst(menu: HTMLElement): void {
  const stops = stopsIn(menu);
  (stops.find((stop) => !stop.matches('.close, [aria-disabled="true"]')) ?? stops.at(0))?.focus();
}

/** Infinite for something that does not lie that way. */
function costOfStep(from: DOMRect, to: DOMRect, [right, down]: Direction): number {
  const across = to.x + to.width / 2 - (from.x + from.width / 2);
  const along = to.y + to.height / 2 - (from.y + from.height / 2);
  const gapAcross = Math.abs(across) - (from.width + to.width) / 2;
  const gapAlong = Math.abs(along) - (from.height + to.height) / 2;
  const [ahead, gap, aside, offCentre] = right
    ? [across * right, gapAcross, gapAlong, along]
    : [along * down, gapAlong, gapAcross, across];
  if (ahead <= 0 || gap < -1) return Infinity;
  return gap + (right ? SIDEWAYS_COST : 1 / SIDEWAYS_COST) * Math.max(0, aside) + Math.abs(offCentre) / 100;
}

/** Sideways on a slider moves the slider. The menu scrolls through a long text, and where there is nowhere to go. */
export function moveFocus(menu: HTMLElement, direction: Direction): void {
  const stops = stopsIn(menu);
  const current = stops.find((stop) => stop === document.activeElement);
  if (!current) return focusFirst(menu);
  const [right, down] = direction;
  if (right && current instanceof HTMLInputElement && current.type === 'range') {
    current.stepUp(right);
    current.dispatchEvent(new Event('input', { bubbles: true }));
    return;
  }
  const from = current.getBoundingClientRect();
  const costs = stops.map((stop) => costOfStep(from, stop.getBoundingClientRect(), direction));
  const least = Math.min(...costs);
  const next = stops.find((_, i) => costs[i] < Infinity && costs[i] === least);
  const step = menu.clientHeight / 3;
  const shown = menu.getBoundingClientRect();
  const beyondView = ({ top, bottom }: DOMRect): number => (down > 0 ? bottom - shown.bottom : shown.top - top);
  const skipsText = down !== 0 && next && (beyondView(from) > 1 || beyondView(next.getBoundingClientRect()) > 2 * step);
  const { scrollTop } = menu;
  if (!next || skipsText) menu.scrollBy(0, down * step);
  if (menu.scrollTop === scrollTop) next?.focus();
}

export function pressFocused(menu: HTMLElement): void {
  const current = stopsIn(menu).find((stop) => stop === document.activeElement);
  if (!current) focusFirst(menu);
  else if (isTextField(current)) current.closest('form')?.requestSubmit();
  else current.click();
}

/** The arrows, and the digits for numbered choices. Returns whether the open menu took the key. */
export function pressInMenu({ code, repeat }: KeyboardEvent): boolean {
  const menu = openMenu();
  const direction = ARROWS.get(code);
  const digit = /^(?:Digit|Numpad)(\d)$/.exec(code)?.[1];
  const numbered = digit ? menu?.querySelector<HTMLElement>(`[aria-keyshortcuts="${digit}"]`) : undefined;
  if (menu && direction) moveFocus(menu, direction);
  else if (numbered && !repeat) numbered.click();
  return Boolean(menu && (direction ?? numbered));
}
