// The rows that a tree's forms are made of. Names in a tree are shown as they are spelt.
import type { BuildSuggestions } from '@portalspace/protocol';
import type { AnimationTree } from '@portalspace/sdk';
import type { ComponentChildren, JSX } from 'preact';
import type { Refusal } from '../link.ts';
import { Entry, NOT_A_NUMBER, numberIn } from '../ui/entry.tsx';
import type { Selection } from './draft.ts';

/** What each form is given. */
export interface Editing {
  tree: AnimationTree;
  /** Those of the previewed figure. */
  clips: string[];
  bones: string[];
  change(tree: AnimationTree): void;
  select(selection: Selection): void;
}

interface Props<Value> {
  label: string;
  value: Value;
  placeholder?: string;
  /** Returns nothing, or why the value was not taken. */
  set(value: Value): Refusal | void;
}

const OPTIONS_MAX = 200;

const itemsIn = (text: string): string[] => text.split(',').flatMap((item) => item.trim() || []);

/** Completes the text, or in a list its last item. */
function suggestFrom(names: readonly string[], text: string, isList: boolean): BuildSuggestions {
  const cut = isList ? text.lastIndexOf(',') + 1 : 0;
  const [earlier, typed] = [itemsIn(text.slice(0, cut)), text.slice(cut).trim().toLowerCase()];
  const found = names.filter((name) => name.toLowerCase().includes(typed) && !earlier.includes(name));
  const options = found
    .slice(0, OPTIONS_MAX)
    .map((name) => ({ name, label: name, text: [...earlier, name].join(', ') }));
  return { tidied: text, options, more: found.length - options.length };
}

export const Row = ({ label, children }: { label: string; children: ComponentChildren }): JSX.Element => (
  <div class="property">
    <div class="setting">
      <span>{label}</span>
      {children}
    </div>
  </div>
);

export function Text(props: Props<string> & { of?: readonly string[]; isList?: boolean }): JSX.Element {
  const { label, value, placeholder, of, isList = false } = props;
  return (
    <Row label={label}>
      <Entry
        {...{ label, value, placeholder, isList }}
        suggest={of && (async (text) => suggestFrom(of, text, isList))}
        save={async (text) => props.set(text.trim()) ?? undefined}
        tell={() => {}}
      />
    </Row>
  );
}

/** With commas between them. */
export const Names = (props: Props<readonly string[]> & { of?: readonly string[] }): JSX.Element => (
  <Text {...props} isList value={props.value.join(', ')} set={(text) => props.set(itemsIn(text))} />
);

/** One that must differ from those that are `taken`. */
export function Name({
  taken,
  ...props
}: Props<string> & { taken: readonly string[]; of?: readonly string[] }): JSX.Element {
  function set(name: string): Refusal | void {
    if (name === '') return 'It needs a name.';
    return name !== props.value && taken.includes(name) ? 'That name is taken.' : props.set(name);
  }
  return <Text {...props} set={set} />;
}

/** Left empty, it has its default. */
export function Amount(props: Props<number | undefined>): JSX.Element {
  function set(text: string): Refusal | void {
    if (text === '') return props.set(undefined);
    return Number.isFinite(numberIn(text)) ? props.set(numberIn(text)) : NOT_A_NUMBER;
  }
  return <Text {...props} value={String(props.value ?? '')} set={set} />;
}

/** A number, or the name of a parameter that gives one. */
export function AmountOrName(props: Props<number | string | undefined> & { of: readonly string[] }): JSX.Element {
  const set = (text: string): Refusal | void =>
    props.set(Number.isFinite(numberIn(text)) ? numberIn(text) : text || undefined);
  return <Text {...props} value={String(props.value ?? '')} set={set} />;
}

/** With a `placeholder`, it may be left empty. */
export function Pick(props: Props<string> & { of: readonly string[] }): JSX.Element {
  const { label, value, placeholder, of } = props;
  return (
    <Row label={label}>
      <select aria-label={label} value={value} onChange={({ currentTarget }) => void props.set(currentTarget.value)}>
        {placeholder !== undefined && <option value="">{placeholder}</option>}
        {[...new Set([...of, value])].filter(Boolean).map((option) => (
          <option key={option} value={option}>
            {option}
          </option>
        ))}
      </select>
    </Row>
  );
}

/** Something in a list, which can be removed from it. */
export function Item(props: {
  title: string;
  remove?: (() => void) | false;
  children: ComponentChildren;
}): JSX.Element {
  const { title, remove, children } = props;
  return (
    <fieldset>
      <legend>
        <bdi>{title}</bdi>
        {remove && (
          <button type="button" class="link" aria-label={`Remove ${title}`} onClick={remove}>
            ×
          </button>
        )}
      </legend>
      {children}
    </fieldset>
  );
}

/** Those that cannot be done now are false. */
export const Buttons = ({ of }: { of: Record<string, (() => void) | false> }): JSX.Element => (
  <div class="buttons">
    {Object.entries(of).map(([label, act]) => (
      <button
        key={label}
        type="button"
        class={label.startsWith('Remove') ? 'danger' : ''}
        disabled={!act}
        onClick={act || undefined}
      >
        {label}
      </button>
    ))}
  </div>
);
