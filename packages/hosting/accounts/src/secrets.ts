import { createHash, randomBytes, timingSafeEqual } from 'node:crypto';

/** Safe in a URL. It never starts with a dash, which a command line would take for a flag. */
export function newSecret(bytes = 24): string {
  const secret = randomBytes(bytes).toString('base64url');
  return secret.startsWith('-') ? newSecret(bytes) : secret;
}

/** Enough for a secret that we chose at random. A password needs `Passwords`. */
export const hashSecret = (secret: string): string => createHash('sha256').update(secret).digest('base64url');

export function isSameSecret(given: string, known: string): boolean {
  return timingSafeEqual(Buffer.from(hashSecret(given)), Buffer.from(hashSecret(known)));
}
