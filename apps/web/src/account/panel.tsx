import { type AccountSummary, PASSWORD_LENGTH } from '@portalspace/protocol';
import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { startOver } from '../identity.ts';
import { AccountForm, Entry } from './form.tsx';
import { fetchAccount, setPassword, signOut } from './requests.ts';

const STAFF = new Set(['moderator', 'admin']);

interface PasswordProps {
  account: AccountSummary;
  submitLabel?: string;
  onEnd(saved: boolean): void;
}

export function PasswordForm({ account, submitLabel = 'Save', onEnd }: PasswordProps): JSX.Element {
  async function submit({ password, current }: Record<string, string>): Promise<void> {
    await setPassword(account.name, password, current);
    onEnd(true);
  }
  return (
    <AccountForm
      class="password"
      submitLabel={submitLabel}
      submit={submit}
      back={{ label: 'Cancel', run: () => onEnd(false) }}
    >
      {/* Tells a password manager whose password this is. */}
      <input type="text" name="username" value={account.name} autocomplete="username" hidden />
      {account.hasPassword && (
        <Entry label="Current password" name="current" type="password" autocomplete="current-password" />
      )}
      <Entry
        label={`New password, ${PASSWORD_LENGTH.min} characters or more`}
        name="password"
        type="password"
        autocomplete="new-password"
        minLength={PASSWORD_LENGTH.min}
      />
      {location.protocol === 'http:' && (
        <small>This connection is not encrypted, so choose one that you use nowhere else.</small>
      )}
    </AccountForm>
  );
}

/** The part of the help card in which a player looks after their account. */
export function AccountPanel({ name }: { name: string }): JSX.Element | null {
  const [account, setAccount] = useState<AccountSummary>();
  const [editing, setEditing] = useState(false);
  const [status, setStatus] = useState<string>();
  const showFailure = ({ message }: Error): void => setStatus(message);
  useEffect(() => void fetchAccount(name).then(setAccount, showFailure), [name]);
  if (!account) return status ? <small role="status">{status}</small> : null;

  function onEnd(saved: boolean): void {
    setEditing(false);
    if (!saved) return;
    setAccount({ ...account!, hasPassword: true });
    setStatus('Saved. You can now sign in from any browser.');
  }

  return (
    <section class="account">
      <h3>{account.role === 'player' ? 'Account' : `Account · ${account.role}`}</h3>
      {editing ? (
        <PasswordForm account={account} onEnd={onEnd} />
      ) : (
        <>
          <div class="choices">
            <button type="button" onClick={() => setEditing(true)}>
              {account.hasPassword ? 'Change password' : 'Add a password'}
            </button>
            {STAFF.has(account.role) && (
              <button type="button" onClick={() => open(`admin?${new URLSearchParams({ name })}`, '_blank')}>
                Admin page
              </button>
            )}
            {account.hasPassword && (
              <button type="button" onClick={() => void signOut(name).then(startOver, showFailure)}>
                Sign out
              </button>
            )}
          </div>
          <small role="status">
            {status ?? (account.hasPassword ? '' : 'Until then, only this browser can be you.')}
          </small>
        </>
      )}
    </section>
  );
}
