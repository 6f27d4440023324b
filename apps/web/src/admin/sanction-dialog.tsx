import type { AdminInvite, AdminOrder } from '@portalspace/protocol';
import type { JSX } from 'preact';
import { Modal } from './modal.tsx';

export type Sanction = (
  | { action: 'kick' | 'mute' | 'ban' | 'revokeInviteOf' | 'removeAvatar'; name: string }
  | { action: 'removeSpectator'; number: number }
) & { invite?: AdminInvite };

const WORDING = {
  kick: { verb: 'Kick', effect: 'They leave the world now, and may come back.' },
  mute: { verb: 'Mute', effect: 'They keep playing, and nobody hears their chat.' },
  ban: {
    verb: 'Ban',
    effect: 'They leave the world now. Neither they nor their browser can come back until the ban ends.',
  },
  revokeInviteOf: {
    verb: 'Revoke',
    effect: 'Nobody else can come in by it. Players who did stay, and its spectators are dropped.',
  },
  removeAvatar: {
    verb: 'Remove',
    effect: 'Everyone stops seeing it now. That file cannot come back, and they must wait a day to upload another.',
  },
  removeSpectator: { verb: 'Remove', effect: 'They stop watching now, and may come back while their link works.' },
};
const HOUR_MS = 3_600_000;
const DURATIONS_MS = {
  '10 minutes': HOUR_MS / 6,
  'An hour': HOUR_MS,
  'A day': 24 * HOUR_MS,
  'A week': 7 * 24 * HOUR_MS,
  'Until it is lifted': 0,
};

interface Props {
  sanction: Sanction;
  send: (order: AdminOrder) => void;
  onClose: () => void;
}

function objectOf(sanction: Sanction): string | undefined {
  if (sanction.action === 'removeSpectator') return `spectator ${sanction.number}`;
  if (sanction.action === 'removeAvatar') return `${sanction.name}'s avatar`;
  return sanction.action === 'revokeInviteOf' ? sanction.invite?.label : sanction.name;
}

export function SanctionDialog({ sanction, send, onClose }: Props): JSX.Element {
  const { action, invite } = sanction;
  const { verb, effect } = WORDING[action];

  function submit(event: SubmitEvent): void {
    const form = new FormData(event.currentTarget as HTMLFormElement);
    send({
      ...(sanction.action === 'removeSpectator'
        ? { action: sanction.action, number: sanction.number }
        : { action: form.has('address') ? 'banWithAddress' : sanction.action, name: sanction.name }),
      reason: (form.get('reason') as string | null) ?? undefined,
      durationMs: Number(form.get('duration')) || undefined,
      revokeInvite: form.has('invite'),
    });
  }

  return (
    <Modal onClose={onClose}>
      <form method="dialog" onSubmit={submit}>
        <h2>
          {verb} <bdi>{objectOf(sanction)}</bdi>?
        </h2>
        <p>{effect}</p>
        {action !== 'revokeInviteOf' && (
          <label>
            Reason, which they will see
            <input name="reason" type="text" maxLength={200} autocomplete="off" dir="auto" />
          </label>
        )}
        {(action === 'mute' || action === 'ban') && (
          <label>
            For how long
            <select name="duration">
              {Object.entries(DURATIONS_MS).map(([label, ms]) => (
                <option key={label} value={ms}>
                  {label}
                </option>
              ))}
            </select>
          </label>
        )}
        {action === 'ban' && (
          <label class="check">
            <input name="address" type="checkbox" /> Also keep out newcomers from their address
          </label>
        )}
        {action !== 'revokeInviteOf' && invite?.revocable && (
          <label class="check">
            <input name="invite" type="checkbox" /> Also revoke their {invite.label}
          </label>
        )}
        <footer>
          <button class="link" type="button" onClick={onClose}>
            Cancel
          </button>
          <button class="primary" type="submit">
            {verb}
          </button>
        </footer>
      </form>
    </Modal>
  );
}
