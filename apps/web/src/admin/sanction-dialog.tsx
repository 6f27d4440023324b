import type { AdminOrder } from '@portalspace/protocol';
import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';

export interface Sanction {
  action: 'kick' | 'mute' | 'ban';
  name: string;
}

const WORDING = {
  kick: { verb: 'Kick', effect: 'They leave the world now, and may come back.' },
  mute: { verb: 'Mute', effect: 'They keep playing, and nobody hears their chat.' },
  ban: { verb: 'Ban', effect: 'They leave the world now, and cannot come back until the ban ends.' },
};
const HOUR_MS = 3_600_000;
const DURATIONS_MS = {
  '10 minutes': HOUR_MS / 6,
  'An hour': HOUR_MS,
  'A day': 24 * HOUR_MS,
  'A week': 7 * 24 * HOUR_MS,
  'Until it is lifted': 0,
};

interface Props extends Sanction {
  send: (order: AdminOrder) => void;
  onClose: () => void;
}

export function SanctionDialog({ action, name, send, onClose }: Props): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => dialog.current?.showModal(), []);
  const { verb, effect } = WORDING[action];

  function submit(event: SubmitEvent): void {
    const form = new FormData(event.currentTarget as HTMLFormElement);
    send({
      action: form.has('address') ? 'banWithAddress' : action,
      name,
      reason: form.get('reason') as string,
      durationMs: Number(form.get('duration')) || undefined,
    });
  }

  return (
    <dialog ref={dialog} class="card" onClose={onClose}>
      <form method="dialog" onSubmit={submit}>
        <h2>
          {verb} <bdi>{name}</bdi>?
        </h2>
        <p>{effect}</p>
        <label>
          Reason, which they will see
          <input name="reason" type="text" maxLength={200} autocomplete="off" dir="auto" />
        </label>
        {action !== 'kick' && (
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
        <footer>
          <button class="link" type="button" onClick={() => dialog.current?.close()}>
            Cancel
          </button>
          <button class="primary" type="submit">
            {verb}
          </button>
        </footer>
      </form>
    </dialog>
  );
}
