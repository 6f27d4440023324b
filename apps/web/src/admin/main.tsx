import { type JSX, render } from 'preact';
import { useState } from 'preact/hooks';
import { AccountForm, Entry } from '../account/form.tsx';
import { signIn } from '../account/requests.ts';
import { Screen } from '../hud/screens.tsx';
import { lastName, rememberIdentity, tokenOf } from '../identity.ts';
import { tabMemory } from '../memory.ts';
import { Dashboard } from './dashboard.tsx';

/** Without a password, it looks for a token that the game's page has left in this browser. Resolves with the name. */
async function identify({ name: typed, password }: Record<string, string>): Promise<string> {
  const name = password === '' ? typed.trim() : await signIn(typed, password);
  const token = tokenOf({ name });
  if (!token) throw new Error(`This browser has not played as ${name}. Give the password.`);
  rememberIdentity({ name }, token);
  return name;
}

/** The game's page names its player in the link. The tab then remembers them, also for the way back into the world. */
function firstName(): string {
  const named = new URLSearchParams(location.search).get('name');
  history.replaceState(null, '', location.pathname);
  if (named && tokenOf({ name: named })) tabMemory.set('name', named);
  return named ?? tabMemory.get('name') ?? lastName();
}

function AdminPage(): JSX.Element {
  const [{ name, notice }, setStanding] = useState<{ name?: string; notice?: string }>(() => ({ name: firstName() }));
  if (name) {
    return (
      <Dashboard
        name={name}
        onRefused={(message) => setStanding({ notice: message })}
        onSignedOut={() => setStanding({ notice: 'You have signed out.' })}
      />
    );
  }
  return (
    <Screen>
      <AccountForm
        class="card"
        submitLabel="Sign in"
        submit={async (values) => setStanding({ name: await identify(values) })}
        back={{ label: 'Enter the world', run: () => location.assign('./') }}
      >
        <h2>For moderators and admins</h2>
        {notice && <p role="status">{notice}</p>}
        <Entry label="Your name" name="name" type="text" autocomplete="username" dir="auto" />
        <Entry
          label="Password, unless you play in this browser"
          name="password"
          type="password"
          required={false}
          autocomplete="current-password"
        />
      </AccountForm>
    </Screen>
  );
}

render(<AdminPage />, document.body);
