import type { JSX } from 'preact';
import { AccountForm, Entry } from './form.tsx';
import { signIn } from './requests.ts';

interface SignInProps {
  name: string;
  isSignedOut: boolean;
  onSignedIn(name: string): void;
  onBack(): void;
}

export function SignIn({ name, isSignedOut, onSignedIn, onBack }: SignInProps): JSX.Element {
  const submit = async (values: Record<string, string>): Promise<void> =>
    onSignedIn(await signIn(values.name, values.password));
  return (
    <AccountForm class="card" submitLabel="Sign in" submit={submit} back={{ label: 'I am new here', run: onBack }}>
      <h2>Welcome back</h2>
      {isSignedOut && <p role="status">You have been signed out. Sign in to play on.</p>}
      <Entry label="Your name" name="name" type="text" defaultValue={name} autocomplete="username" dir="auto" />
      <Entry label="Your password" name="password" type="password" autocomplete="current-password" />
      <small>No password, forgotten it, or had it reset? The host can send you a link.</small>
    </AccountForm>
  );
}
