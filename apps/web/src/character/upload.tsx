import type { Session } from '@portalspace/client';
import {
  AVATAR_LIMITS,
  AVATAR_PATH,
  type AvatarReceipt,
  TOKEN_HEADER,
  UPLOAD_PIECE_BYTES,
} from '@portalspace/protocol';
import type { JSX } from 'preact';
import { useRef, useState } from 'preact/hooks';

/** The last piece waits while this file, and any that came before it, is checked. */
const WAIT_MS = 180_000;

async function send({ token }: Session, method: 'PUT' | 'DELETE', query = '', body?: Blob): Promise<AvatarReceipt> {
  const response = await fetch(new URL(AVATAR_PATH + query, location.href), {
    method,
    headers: { [TOKEN_HEADER]: token, ...(body && { 'content-type': 'application/octet-stream' }) },
    body,
    signal: AbortSignal.timeout(WAIT_MS),
  }).catch(() => undefined);
  const answer = (await response?.json().catch(() => undefined)) as (AvatarReceipt & { message?: string }) | undefined;
  if (response?.ok && answer) return answer;
  throw new Error(answer?.message ?? 'The server did not answer. Try again.');
}

/** Resolves with the file's credit. */
async function upload(session: Session, file: File, report: (text: string) => void): Promise<string> {
  for (let offset = 0; ; offset += UPLOAD_PIECE_BYTES) {
    const end = offset + UPLOAD_PIECE_BYTES;
    report(end >= file.size ? 'Checking it…' : `Sending it: ${Math.round((100 * offset) / file.size)}%`);
    const query = new URLSearchParams({ name: file.name, size: String(file.size), offset: String(offset) });
    const { credit } = await send(session, 'PUT', `?${query}`, file.slice(offset, end));
    if (credit !== undefined) return credit;
  }
}

interface Props {
  session: Session;
  hasOne: boolean;
  onAdded(): void;
}

export function AvatarUpload({ session, hasOne, onAdded }: Props): JSX.Element {
  const chooser = useRef<HTMLInputElement>(null);
  const [{ text, isBusy, hasFailed }, setStatus] = useState<{ text?: string; isBusy?: boolean; hasFailed?: boolean }>(
    {},
  );

  function follow(work: Promise<string>): void {
    work.then(
      (outcome) => {
        setStatus({ text: outcome });
        session.dress();
      },
      ({ message }: Error) => setStatus({ text: message, hasFailed: true }),
    );
  }

  function add(input: HTMLInputElement): void {
    const [file] = input.files ?? [];
    if (!file) return;
    const sent = upload(session, file, (progress) => setStatus({ text: progress, isBusy: true }));
    follow(sent.then((credit) => (onAdded(), credit)));
    // The same file may be chosen again once it has been mended.
    input.value = '';
  }

  return (
    <div class="own-avatar">
      <h3>Your own avatar</h3>
      <div class="buttons">
        <button type="button" disabled={isBusy} onClick={() => chooser.current!.click()}>
          {hasOne ? 'Replace your VRM…' : 'Upload a VRM…'}
        </button>
        {hasOne && (
          <button
            type="button"
            disabled={isBusy}
            onClick={() => follow(send(session, 'DELETE').then(() => 'It is deleted.'))}
          >
            Delete it
          </button>
        )}
      </div>
      <input ref={chooser} type="file" accept=".vrm" hidden onChange={({ currentTarget }) => add(currentTarget)} />
      <p role={hasFailed ? 'alert' : 'status'} dir="auto">
        {text ??
          `Up to ${AVATAR_LIMITS.fileBytes >> 20} MiB and ${AVATAR_LIMITS.triangles.toLocaleString('en')} triangles. Its licence must let everyone wear it and pass it on.`}
      </p>
    </div>
  );
}
