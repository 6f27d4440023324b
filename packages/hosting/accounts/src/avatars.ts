import type { UploadedAvatar } from '@portalspace/runtime';

export interface Avatar extends UploadedAvatar {
  /** Its title, its authors and its licence, in the file's own words. */
  readonly credit: string;
}

/** The figures that players have uploaded, by their accounts' ids. */
export interface Avatars {
  of(account: string): Avatar | undefined;
  /** For the home node. Every node stops showing and serving it at once, and the same file is not taken again. */
  withdraw(account: string): void;
}
