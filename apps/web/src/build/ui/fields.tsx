// A form for whatever fields an archetype declares.
import { type BuildField, isRequired, type PlacementLook, startingValue } from '@portalspace/protocol';
import { formatPosition, type Place } from '@portalspace/space';
import type { JSX } from 'preact';
import { reasonIn, withValueAt, wordsOf } from '../field-values.ts';
import type { Link, Refusal } from '../link.ts';
import { Entry, NOT_A_NUMBER, numberIn } from './entry.tsx';

type Path = readonly (string | number)[];

export interface Form {
  /** `undefined` leaves the field to its default. */
  set(path: Path, value: unknown): Promise<Refusal>;
  /** Leads from the properties to this form's fields. */
  root: Path;
  unknowns: PlacementLook['unknowns'];
  link: Link;
  /** Where the avatar stands. */
  here(): string;
}

interface FieldProps {
  form: Form;
  label: string;
  field: BuildField;
  path: Path;
  value: unknown;
}

/** An imported place is not text. */
function textOf(value: unknown): string {
  if (typeof value !== 'object' || value === null)
    return value === undefined || value === null ? '' : String(value as string);
  const { x, y, z, cell } = value as Place;
  return cell !== undefined && z !== undefined ? formatPosition({ x, y, z, cell }) : [x, y, z ?? []].flat().join(', ');
}

/** For a control that has no room for a refusal. */
const setAt = (form: Form, path: Path, value: unknown): void =>
  void form.set(path, value).then((refusal) => form.link.report(refusal));

function Typed({ form, label, field, path, value }: FieldProps): JSX.Element {
  const isNumber = field.type === 'number';
  const { names, counted, open } =
    field.type === 'text' ? field : { names: field.type === 'place' ? 'place' : undefined };
  const suggest = names === undefined ? undefined : (text: string) => form.link.suggest({ names, counted, open }, text);
  const fullPath = [...form.root, ...path];
  async function set(text: string): Promise<Refusal> {
    if (text.trim() === '' && !isRequired(field)) return form.set(path, undefined);
    if (isNumber) return Number.isFinite(numberIn(text)) ? form.set(path, numberIn(text)) : NOT_A_NUMBER;
    return form.set(path, suggest ? (await suggest(text)).tidied : text);
  }
  const save = (text: string): Promise<Refusal> => set(text).then((refusal) => refusal && reasonIn(refusal, fullPath));
  const unknown = form.unknowns?.find((other) => other.path === fullPath.join('.'));
  // The field that an archetype calls `text` is what it says, which may run to several lines.
  const kind = isNumber ? 'number' : path.at(-1) === 'text' || textOf(value).includes('\n') ? 'prose' : 'line';
  return (
    <Entry
      {...{ label, kind, save, suggest }}
      value={textOf(value)}
      placeholder={textOf(field.default)}
      isList={counted}
      fault={unknown && reasonIn(unknown.fault, [])}
      tell={(text) => form.link.report(text)}
    />
  );
}

function Control(props: FieldProps): JSX.Element {
  const { form, label, field, path, value = field.default } = props;
  const set = (next: unknown): void => setAt(form, path, next);
  if (field.type === 'boolean')
    return (
      <button
        type="button"
        role="switch"
        aria-label={label}
        aria-checked={Boolean(value)}
        onClick={() => set(!value)}
      />
    );
  if (field.type === 'choice') {
    return (
      <select
        aria-label={label}
        value={textOf(value)}
        onChange={({ currentTarget }) => set(currentTarget.value || undefined)}
      >
        {field.optional && <option value="" />}
        {field.of.map((choice) => (
          <option key={choice}>{choice}</option>
        ))}
      </select>
    );
  }
  return (
    <>
      <Typed {...props} />
      {field.type === 'place' && (
        <button type="button" title="Where your avatar stands, facing the same way" onClick={() => set(form.here())}>
          Here
        </button>
      )}
    </>
  );
}

/** A change inside a list or a group saves the whole of it, since until then it may have been only a default. */
function Nest({ form: outer, label, field, path, value: given }: FieldProps): JSX.Element {
  const value = given ?? startingValue(field, outer.here());
  const form: Form = {
    ...outer,
    root: [...outer.root, ...path],
    set: (inner, next) => outer.set(path, withValueAt(value, inner, next)),
  };
  const items = Array.isArray(value) ? (value as unknown[]) : [];
  return (
    <fieldset title={field.help}>
      <legend>{label}</legend>
      {field.type === 'group' && <Fields form={form} fields={field.of} values={value as Record<string, unknown>} />}
      {field.type === 'list' &&
        items.map((item, index) => (
          <div key={index} class="item">
            <Field form={form} label={String(index + 1)} field={field.of} path={[index]} value={item} />
            <button type="button" class="link" aria-label="Remove" onClick={() => setAt(form, [index], undefined)}>
              ×
            </button>
          </div>
        ))}
      {field.type === 'list' && (
        <button
          type="button"
          class="link"
          onClick={() => setAt(form, [items.length], startingValue(field.of, form.here()))}
        >
          Add
        </button>
      )}
    </fieldset>
  );
}

function Field(props: FieldProps): JSX.Element {
  const { label, field } = props;
  if (field.type === 'list' || field.type === 'group') return <Nest {...props} />;
  return (
    <div class="property">
      <div class="setting">
        <span>{label}</span>
        <Control {...props} />
      </div>
      {field.help && <small>{field.help}</small>}
    </div>
  );
}

export function Fields({
  form,
  fields,
  values,
}: {
  form: Form;
  fields: Record<string, BuildField>;
  values?: Record<string, unknown>;
}): JSX.Element {
  return (
    <>
      {Object.entries(fields).map(([name, field]) => (
        <Field key={name} form={form} label={wordsOf(name)} field={field} path={[name]} value={values?.[name]} />
      ))}
    </>
  );
}
