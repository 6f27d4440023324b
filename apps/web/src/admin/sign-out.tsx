import type { AdminOverview } from '@portalspace/protocol';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { PasswordForm } from '../account/panel.tsx';
import { signOut } from '../account/requests.ts';
import { Modal } from './modal.tsx';

interface Props {
  you: AdminOverview['you'];
  onSignedOut(): void;
  onFailure(error: Error): void;
}

/** Someone who has no password is asked for one first, since they could not get back in. */
export function SignOut({ you, onSignedOut, onFailure }: Props): JSX.Element {
  const [isAsking, setAsking] = useState(false);
  const leave = (): void => void signOut(you.name).then(onSignedOut, onFailure);
  function onEnd(saved: boolean): void {
    setAsking(false);
    if (saved) leave();
  }
  return (
    <>
      <button class="pill" type="button" onClick={() => (you.hasPassword ? leave() : setAsking(true))}>
        Sign out
      </button>
      {isAsking && (
        <Modal onClose={() => setAsking(false)}>
          <h2>Add a password first</h2>
          <p>Without one, you could not sign in again.</p>
          <PasswordForm account={you} submitLabel="Save and sign out" onEnd={onEnd} />
        </Modal>
      )}
    </>
  );
}
