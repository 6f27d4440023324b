import { ConnectError } from '@portalspace/client';
import type { Refusal } from '@portalspace/common';
import { AccountError } from './account/requests.ts';
import type { Notice } from './hud/state.ts';
import { startOver } from './identity.ts';

const reload = (): void => location.reload();
const TO_FRONT_DOOR = { label: 'Go to the front door', run: startOver };
const COME_BACK = { label: 'Come back', run: reload };
const SIGNED_OUT = { title: 'You have been signed out', action: { label: 'Sign in', run: reload } };

/** By the server's code, where someone there has decided it. */
const DISMISSALS = new Map<string, Omit<Notice, 'message'>>([
  ['kicked', { title: 'You have been shown out', action: COME_BACK }],
  ['banned', { title: 'The door is barred' }],
  ['signed_out', SIGNED_OUT],
  ['bad_token', SIGNED_OUT],
]);

export function noticeOfBadLink({ message }: Refusal): Notice {
  return { title: 'This link has a mistake in it', message, action: TO_FRONT_DOOR };
}

export function noticeOfClosing(code: string, message: string): Notice {
  return { ...(DISMISSALS.get(code) ?? { title: 'You have left the world', action: COME_BACK }), message };
}

/** Anything but a refusal from the server is a bug, and is logged with its stack. */
export function noticeOfFailure(error: unknown): Notice {
  const action = { label: 'Try again', run: reload };
  if (error instanceof ConnectError)
    return { ...(DISMISSALS.get(error.code) ?? { title: 'The way in is shut', action }), message: error.message };
  if (error instanceof AccountError)
    return { title: 'This link did not sign you in', message: error.message, action: TO_FRONT_DOOR };
  console.error(error);
  return { title: 'Something went wrong', message: error instanceof Error ? error.message : String(error), action };
}
