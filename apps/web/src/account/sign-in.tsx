import type { JSX } from 'preact';
import { AccountForm, Entry } from './form.tsx';
import { signIn } from './requests.ts';

interface SignInProps {
  name: string;
  onSignedIn(name: string): void;
  onBack(): void;
}

export function SignIn({ name, onSignedIn, onBack }: SignInProps): JSX.Element {
  const submit = async (values: Record<string, string>): Promise<void> =>
    onSignedIn(await signIn(values.name, values.password));
  return (
    <AccountForm class="card" submitLabel="Sign in" submit={submit} back={{ label: 'I am new here', run: onBack }}>
      <h2>Welcome back</h2>
      <Entry label="Your name" name="name" type="text" defaultValue={name} autocomplete="username" dir="auto" />
      <Entry label="Your password" name="password" type="password" autocomplete="current-password" />
      <small>No password, or forgotten it? The host can send you a link.</small>
    </AccountForm>
  );
}
