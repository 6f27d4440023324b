import { SOURCES } from '@portalspace/catalog';
import { ConnectError, openSession, type Session, type SessionOptions } from '@portalspace/client';
import { inviteCodeIn } from '@portalspace/protocol';
import type { Page, Welcome } from './hud/state.ts';
import { type Identity, knownIdentity, lastName, rememberIdentity, rememberToken, tokenOf } from './identity.ts';
import type { PageOptions } from './page-options.ts';

/** The refusals that the player can mend, and in which field. */
const FIELD_AT_FAULT = new Map<string, keyof Identity>([
  ['bad_name', 'name'],
  ['name_taken', 'name'],
  ['invite_required', 'invite'],
  ['bad_invite', 'invite'],
]);

async function ask(page: Page, form: Omit<Welcome, 'kind' | 'submit'>): Promise<Identity> {
  const answers = await new Promise<Identity>((submit) => page.set({ screen: { kind: 'welcome', ...form, submit } }));
  return answers.invite ? { ...answers, invite: inviteCodeIn(answers.invite) } : answers;
}

/** Asks for whatever is missing or refused until the server lets us in. Any other failure rejects. */
export async function enterWorld(
  page: Page,
  options: PageOptions,
  means: Pick<SessionOptions, 'transport' | 'loadCollision'>,
): Promise<{ session: Session; invite: string | undefined }> {
  let identity = knownIdentity(options);
  let asksInvite = false;
  if (!identity.name && !options.viewpoint && !options.world) {
    identity = { ...identity, ...(await ask(page, { name: lastName() })) };
  }
  for (;;) {
    page.set({ screen: { kind: 'loading', progress: 0 } });
    const token = tokenOf(identity);
    try {
      const url = new URL('.', location.href).href;
      const session = await openSession(url, {
        ...identity,
        token,
        world: options.world,
        reconnect: true,
        loads: true,
        sources: SOURCES,
        ...means,
      });
      const remember = (): void => rememberIdentity(identity, session.token);
      remember();
      session.on('reconnected', remember); // a restarted server may hand out a new token
      session.on('closed', ({ code }) => code === 'world_changed' && remember());
      return { session, invite: identity.invite };
    } catch (error) {
      const { name } = identity;
      if (name && error instanceof ConnectError && error.code === 'bad_token') {
        identity = { ...identity, ...(await ask(page, { name, isSignedOut: true })) };
        // They have not signed in, so they go on as a newcomer would.
        if (tokenOf({ name }) === token) rememberToken(name, undefined);
        continue;
      }
      const field = error instanceof ConnectError && FIELD_AT_FAULT.get(error.code);
      if (!field) throw error;
      asksInvite ||= field === 'invite';
      const form = { name: identity.name, invite: asksInvite ? (identity.invite ?? '') : undefined };
      identity = { ...identity, ...(await ask(page, { ...form, problem: { field, message: error.message } })) };
    }
  }
}
