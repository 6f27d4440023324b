import type { ComponentChildren, JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { focusFirst, isTextField } from '../input/menus.ts';

interface MenuProps {
  class: string;
  title: string;
  /** For screen readers, as in "Close help". */
  name: string;
  /** Starts on its first field or choice, so that Enter answers it. */
  asks?: boolean;
  onClose(): void;
  children: ComponentChildren;
}

/** A card in which the arrow keys and a gamepad move the focus. */
export function Menu({ class: kind, title, name, asks, onClose, children }: MenuProps): JSX.Element {
  const card = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    // A line of chat that is being typed keeps the keys.
    if (isTextField(document.activeElement)) return;
    const field = card.current!.querySelector<HTMLElement>('[data-field]');
    if (field) field.focus();
    else if (asks) focusFirst(card.current!);
    else card.current!.focus();
    card.current!.scrollTop = 0;
  }, [asks]);
  return (
    <section ref={card} class={`card menu ${kind}`} role="dialog" aria-label={name} tabIndex={-1} data-menu>
      <button type="button" class="close" aria-label={`Close ${name}`} onClick={onClose}>
        ×
      </button>
      {title && <h2 dir="auto">{title}</h2>}
      {children}
    </section>
  );
}
