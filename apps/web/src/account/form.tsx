import type { ComponentChildren, InputHTMLAttributes, JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { withLocalTimes } from '../local-times.ts';

interface FormProps {
  class: string;
  submitLabel: string;
  /** Is given the fields by name. If it rejects, the form shows why. */
  submit(values: Record<string, string>): Promise<void>;
  back: { label: string; run(): void };
  children: ComponentChildren;
}

export function Entry({ label, ...input }: { label: string; name: string } & InputHTMLAttributes): JSX.Element {
  const id = `account-${input.name}`;
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <input id={id} required spellcheck={false} {...input} />
    </div>
  );
}

/** A form that the server answers. The first empty field has the focus. */
export function AccountForm({ class: className, submitLabel, submit, back, children }: FormProps): JSX.Element {
  const form = useRef<HTMLFormElement>(null);
  const [problem, setProblem] = useState<string>();
  const [waiting, setWaiting] = useState(false);
  const inputs = (): HTMLInputElement[] => [...form.current!.querySelectorAll('input')];
  useLayoutEffect(
    () =>
      inputs()
        .find(({ value }) => !value)
        ?.focus(),
    [],
  );

  function onSubmit(event: SubmitEvent): void {
    event.preventDefault();
    setWaiting(true);
    setProblem(undefined);
    submit(Object.fromEntries(inputs().map(({ name, value }) => [name, value])))
      .catch(({ message }: Error) => setProblem(message))
      .finally(() => setWaiting(false));
  }

  return (
    <form ref={form} class={className} onSubmit={onSubmit}>
      {children}
      {problem && (
        <p class="problem" role="alert">
          {withLocalTimes(problem)}
        </p>
      )}
      <button class="primary" type="submit" disabled={waiting}>
        {submitLabel}
      </button>
      <button class="link" type="button" onClick={back.run}>
        {back.label}
      </button>
    </form>
  );
}
