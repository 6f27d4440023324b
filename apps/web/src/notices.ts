import { ConnectError } from '@portalspace/client';
import type { Refusal } from '@portalspace/world';
import type { Notice } from './hud/state.ts';
import { startOver } from './identity.ts';

const reload = (): void => location.reload();

export const NO_WEBGL2: Notice = {
  title: 'This browser cannot draw the world',
  message:
    'Portalspace needs WebGL2, which is missing or switched off here. Turn on hardware acceleration in the ' +
    'browser’s settings, or open this link in a current Chrome, Edge, Firefox or Safari.',
};

export function noticeOfBadLink({ message }: Refusal): Notice {
  return { title: 'This link has a mistake in it', message, action: { label: 'Go to the front door', run: startOver } };
}

export function noticeOfClosing(message: string): Notice {
  return { title: 'You have left the world', message, action: { label: 'Come back', run: reload } };
}

/** Anything but a refusal from the server is a bug, and is logged with its stack. */
export function noticeOfFailure(error: unknown): Notice {
  const action = { label: 'Try again', run: reload };
  if (error instanceof ConnectError) return { title: 'The way in is shut', message: error.message, action };
  console.error(error);
  return { title: 'Something went wrong', message: error instanceof Error ? error.message : String(error), action };
}
