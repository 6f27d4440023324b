import { ACCOUNT_PATH } from '@portalspace/protocol';
import { type JSX, render } from 'preact';
import { useState } from 'preact/hooks';
import { Screen } from '../hud/screens.tsx';
import { lastName, rememberIdentity, tokenOf } from '../identity.ts';
import { ask } from './api.ts';
import { Dashboard } from './dashboard.tsx';

type Standing = { token: string } | { token?: undefined; problem?: string };

/** Without a password, it looks for a token that the game's page has left in this browser. */
async function signIn(name: string, password: string): Promise<Standing> {
  if (password === '') {
    const token = tokenOf({ name });
    return token ? { token } : { problem: `This browser has not played as ${name}. Give the password.` };
  }
  const answer = await ask<{ name: string; token: string }>(`${ACCOUNT_PATH}/sign-in`, '', { name, password });
  if (!answer.ok) return { problem: answer.message };
  rememberIdentity({ name: answer.value.name }, answer.value.token);
  return answer.value;
}

function AdminPage(): JSX.Element {
  const [standing, setStanding] = useState<Standing>(() => ({ token: tokenOf({ name: lastName() }) || undefined }));
  if (standing.token !== undefined)
    return <Dashboard token={standing.token} onRefused={(problem) => setStanding({ problem })} />;

  function submit(event: SubmitEvent): void {
    event.preventDefault();
    const form = new FormData(event.currentTarget as HTMLFormElement);
    void signIn((form.get('name') as string).trim(), form.get('password') as string).then(setStanding);
  }
  return (
    <Screen>
      <form class="card" method="post" onSubmit={submit}>
        <h2>For moderators and admins</h2>
        <div class="field">
          <label for="name">Your name</label>
          <input id="name" name="name" type="text" required autocomplete="username" dir="auto" />
        </div>
        <div class="field">
          <label for="password">Password, unless you play in this browser</label>
          <input id="password" name="password" type="password" autocomplete="current-password" />
        </div>
        {standing.problem && (
          <p class="problem" role="alert">
            {standing.problem}
          </p>
        )}
        <button class="primary" type="submit">
          Sign in
        </button>
      </form>
    </Screen>
  );
}

render(<AdminPage />, document.body);
