import type { ComponentChildren, JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { SignIn } from '../account/sign-in.tsx';
import { face } from '../face.ts';
import { isSolo } from '../host.ts';
import type { Identity } from '../identity.ts';
import { withLocalTimes } from '../local-times.ts';
import type { Loading, Notice, Welcome } from './state.ts';

export function Screen({ leaving, children }: { leaving?: boolean; children: ComponentChildren }): JSX.Element {
  return (
    <main class={leaving ? 'screen leaving' : 'screen'}>
      {face.logo && <img class="logo" src={face.logo} alt="" />}
      <h1 class="wordmark" dir="auto">
        {face.title ?? 'Portalspace'}
      </h1>
      {children}
    </main>
  );
}

function Field({ id, label, form }: { id: keyof Identity; label: string; form: Welcome }): JSX.Element | null {
  const input = useRef<HTMLInputElement>(null);
  const problem = form.problem?.field === id ? form.problem.message : undefined;
  const first = (form.problem?.field ?? 'name') === id;
  useLayoutEffect(() => {
    if (!first) return;
    input.current?.focus();
    input.current?.select();
  }, [first]);
  if (form[id] === undefined) return null;
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <input
        ref={input}
        id={id}
        name={id}
        type="text"
        defaultValue={form[id]}
        required
        pattern=".*\S.*"
        autocomplete="off"
        autocapitalize={id === 'name' ? 'words' : 'none'}
        spellcheck={false}
        dir="auto"
        aria-invalid={problem !== undefined}
      />
      {problem && (
        <p class="problem" role="alert">
          {problem}
        </p>
      )}
    </div>
  );
}

export function WelcomeScreen(form: Welcome): JSX.Element {
  const [signingIn, setSigningIn] = useState(form.isSignedOut ?? false);
  if (signingIn) {
    return (
      <Screen>
        <SignIn
          name={form.name ?? ''}
          isSignedOut={form.isSignedOut ?? false}
          onSignedIn={(name) => form.submit({ name })}
          onBack={() => setSigningIn(false)}
        />
      </Screen>
    );
  }
  function submit(event: SubmitEvent): void {
    event.preventDefault();
    const inputs = [...(event.currentTarget as HTMLFormElement).querySelectorAll('input')];
    form.submit(Object.fromEntries(inputs.map(({ name, value }) => [name, value.trim()])));
  }
  return (
    <Screen>
      <form class="card" onSubmit={submit}>
        {face.title === undefined && <h2>Welcome, traveller</h2>}
        {face.welcome && (
          <p class="welcome" dir="auto">
            {face.welcome}
          </p>
        )}
        <Field id="name" label="What shall we call you?" form={form} />
        <Field id="invite" label="Your invite code or link" form={form} />
        <button class="primary" type="submit">
          {face.title === undefined ? 'Step through' : 'Play'}
        </button>
        {!isSolo && (
          <p class="returning">
            Played here before?{' '}
            <button class="link" type="button" onClick={() => setSigningIn(true)}>
              Sign in
            </button>
          </p>
        )}
      </form>
    </Screen>
  );
}

export function LoadingScreen({ progress, worldName, leaving }: Loading): JSX.Element {
  const usual = worldName === undefined ? 'Opening the portal…' : `Arriving in ${worldName}…`;
  return (
    <Screen leaving={leaving}>
      <div class="loading">
        <label for="progress">{face.title === undefined ? usual : 'Loading…'}</label>
        <progress id="progress" value={progress} />
      </div>
    </Screen>
  );
}

/** Always in the page, so that it can fade both ways. */
export function Veil({ isShown }: { isShown: boolean | undefined }): JSX.Element {
  return (
    <div class={isShown ? 'veil shown' : 'veil'}>
      <p role="status">Loading…</p>
    </div>
  );
}

export function NoticeScreen({ title, message, action }: Notice): JSX.Element {
  return (
    <Screen>
      <div class="card" role="alert">
        <h2>{title}</h2>
        <p>{withLocalTimes(message)}</p>
        {action && (
          <button class="primary" type="button" onClick={action.run}>
            {action.label}
          </button>
        )}
      </div>
    </Screen>
  );
}
