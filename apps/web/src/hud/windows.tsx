// Plugins' panels and dialogs.
import type { UiItem } from '@portalspace/client';
import { flattenElements } from '@portalspace/protocol';
import type { ButtonHTMLAttributes, JSX } from 'preact';
import { useState } from 'preact/hooks';
import { accent } from './colors.ts';
import { Elements, type Host } from './elements.tsx';
import { Menu } from './menu.tsx';
import { More, Passage } from './passage.tsx';
import type { HudActions, HudState } from './state.ts';
import { TextField } from './text-field.tsx';

type Button = UiItem<'dialog'>['choices'][number];
type Answer = { answer: HudActions['answer'] };
type PanelHud = Pick<HudState, 'actions' | 'device'>;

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

function valuesOf(form: HTMLFormElement): Record<string, string> {
  const fields = [...form.querySelectorAll<HTMLInputElement>('[data-field]')];
  return Object.fromEntries(fields.map(({ dataset, value }) => [dataset.field!, value]));
}

function Panel({ id, title, sections, submit, actions, device }: UiItem<'panel'> & PanelHud): JSX.Element {
  const { answer, fetchPicture } = actions;
  const [pointedAt, pointAt] = useState<string>();
  const [fieldInUse, noteField] = useState<string>();
  const all = sections.flatMap(({ items, cells, buttons }) => [
    ...flattenElements(items).filter((element) => element.type === 'button'),
    ...cells,
    ...buttons,
  ]);
  // Keyed by place, so that the focus stays where it is when the plugin changes what is there.
  const choice = (button: Button, index?: number): JSX.Element => (
    <Choice
      key={index}
      button={button}
      press={(pressed) => answer(id, pressed)}
      onFocus={() => pointAt(button.id)}
      onPointerEnter={() => pointAt(button.id)}
    />
  );
  const control: Host['control'] = (element) =>
    element.type === 'button' ? (
      choice(element)
    ) : (
      <TextField
        {...element}
        hasKeypad={device === 'gamepad' && fieldInUse === element.id}
        onFocus={() => noteField(element.id)}
        onEscape={() => answer(id)}
      />
    );
  function send(event: SubmitEvent): void {
    event.preventDefault();
    actions.submit(id, valuesOf(event.currentTarget as HTMLFormElement));
  }
  return (
    <Menu class="panel" title={title} name={title} asks={submit !== undefined} onClose={() => answer(id)}>
      <form onSubmit={send}>
        {sections.map(({ heading, text, items, columns, cells, buttons }, index) => (
          <section key={index}>
            {heading && <h3 dir="auto">{heading}</h3>}
            {text && (
              <p class="prose" dir="auto">
                {text}
              </p>
            )}
            {items && (
              <div data-flow="column">
                <Elements elements={items} host={{ fetchPicture, control }} />
              </div>
            )}
            {cells.length > 0 && (
              <div class="cells" style={{ '--columns': columns }}>
                {cells.map(choice)}
              </div>
            )}
            {buttons.length > 0 && <div class="buttons">{buttons.map(choice)}</div>}
          </section>
        ))}
        {submit !== undefined && (
          <button type="submit" class="primary">
            <bdi>{submit}</bdi>
          </button>
        )}
      </form>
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

export function Windows({ ui: { items }, actions, device }: HudState): JSX.Element {
  return (
    <>
      <div class="panels">
        {items.map((item) => item.type === 'panel' && <Panel key={item.id} {...item} {...{ actions, device }} />)}
      </div>
      {items.map((item) => item.type === 'dialog' && <Dialog key={item.id} {...item} answer={actions.answer} />)}
    </>
  );
}
