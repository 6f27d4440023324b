// Plugins' panels and dialogs.
import type { UiItem } from '@portalspace/client';
import type { ButtonHTMLAttributes, JSX } from 'preact';
import { useState } from 'preact/hooks';
import { accent } from './colors.ts';
import { Menu } from './menu.tsx';
import { More, Passage } from './passage.tsx';
import type { HudActions, HudState } from './state.ts';

type Button = UiItem<'dialog'>['choices'][number];
type Answer = { answer: HudActions['answer'] };

interface ChoiceProps extends ButtonHTMLAttributes<HTMLButtonElement> {
  button: Button;
  press(id: string): void;
}

/** One that is disabled can still take the focus, so that its hint can be read. */
function Choice({
  button: { id, label, icon, badge, hint, color, disabled },
  press,
  children,
  ...rest
}: ChoiceProps): JSX.Element {
  return (
    <button
      type="button"
      style={accent(color)}
      aria-disabled={disabled}
      aria-description={hint}
      onClick={() => disabled || press(id)}
      {...rest}
    >
      {icon && (
        <span class="icon" aria-hidden>
          {icon}
        </span>
      )}
      <bdi class="label">{label}</bdi>
      {badge && <bdi class="badge">{badge}</bdi>}
      {children}
    </button>
  );
}

function Panel({ id, title, sections, answer }: UiItem<'panel'> & Answer): JSX.Element {
  const [pointedAt, pointAt] = useState<string>();
  const all = sections.flatMap(({ cells, buttons }) => [...cells, ...buttons]);
  // Keyed by place, so that the focus stays where it is when the plugin changes what is there.
  const choices = (buttons: Button[]): JSX.Element[] =>
    buttons.map((button, index) => (
      <Choice
        key={index}
        button={button}
        press={(choice) => answer(id, choice)}
        onFocus={() => pointAt(button.id)}
        onPointerEnter={() => pointAt(button.id)}
      />
    ));
  return (
    <Menu class="panel" title={title} name={title} onClose={() => answer(id)}>
      {sections.map(({ heading, text, columns, cells, buttons }, index) => (
        <section key={index}>
          {heading && <h3 dir="auto">{heading}</h3>}
          {text && (
            <p class="prose" dir="auto">
              {text}
            </p>
          )}
          {cells.length > 0 && (
            <div class="cells" style={{ '--columns': columns }}>
              {choices(cells)}
            </div>
          )}
          {buttons.length > 0 && <div class="buttons">{choices(buttons)}</div>}
        </section>
      ))}
      {all.some(({ hint }) => hint) && (
        <p class="prose hint" dir="auto">
          {all.find((button) => button.id === pointedAt)?.hint}
        </p>
      )}
    </Menu>
  );
}

const NUMBERED_CHOICES = 9;

function Dialog({ id, title, text, choices, answer }: UiItem<'dialog'> & Answer): JSX.Element {
  return (
    <Menu class="dialog" title={title} name={title || 'dialog'} asks onClose={() => answer(id)}>
      <Passage text={text} />
      <div class="answers">
        {choices.map((button, index) => (
          <Choice
            key={index}
            button={button}
            press={(choice) => answer(id, choice)}
            aria-keyshortcuts={index < NUMBERED_CHOICES ? String(index + 1) : undefined}
          >
            {button.hint && <small aria-hidden>{button.hint}</small>}
          </Choice>
        ))}
      </div>
      <More />
    </Menu>
  );
}

export function Windows({ ui: { items }, actions: { answer } }: HudState): JSX.Element {
  return (
    <>
      <div class="panels">
        {items.map((item) => item.type === 'panel' && <Panel key={item.id} {...item} answer={answer} />)}
      </div>
      {items.map((item) => item.type === 'dialog' && <Dialog key={item.id} {...item} answer={answer} />)}
    </>
  );
}
