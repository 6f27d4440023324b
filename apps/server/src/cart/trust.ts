import { Refusal } from '@portalspace/common';

/** Anything that a plugin could be loaded from. */
const CODE = /\.(?:[cm]?[jt]sx?|node|wasm)$|(?:^|\/)package\.json$/i;
const NAMED_MAX = 3;

export const codeIn = (files: readonly string[]): string[] => files.filter((name) => CODE.test(name));

/** For a cart that was not given `--trust`. */
export function refuseCode(path: string, files: readonly string[]): void {
  const code = codeIn(files);
  if (code.length === 0) return;
  const more = code.length > NAMED_MAX ? ` and ${code.length - NAMED_MAX} more` : '';
  throw new Refusal(
    `${path} has plugins in TypeScript or JavaScript: ${code.slice(0, NAMED_MAX).join(', ')}${more}. They have no sandbox, and ` +
      'can do all that you can on this machine: read and change your files, use the network and start programs. ' +
      'If you trust whoever made the cart that far, add --trust. A cart is a ZIP file, so you can read it first.',
  );
}
