import { download, type Session } from '@portalspace/client';

/** Beyond these, the one that was asked for first is let go, and is fetched again if it is shown again. */
const PICTURES_KEPT_MAX = 256;

/** An `img` cannot send the headers that an invite-only server asks for, so pictures are fetched for it. */
export function createPictures(session: Session): (url: string) => Promise<string> {
  const kept = new Map<string, Promise<string>>();

  async function fetchPicture(url: string): Promise<string> {
    const { headers } = session.world.libraries.world;
    const bytes = await download({ url: new URL('.', location.href).href, headers }, url);
    // A browser tells the other formats by their bytes.
    const type = /^\s*</.test(new TextDecoder().decode(bytes.subarray(0, 256))) ? 'image/svg+xml' : '';
    return URL.createObjectURL(new Blob([bytes as Uint8Array<ArrayBuffer>], { type }));
  }

  return (url) => {
    const picture = kept.get(url) ?? fetchPicture(url);
    kept.set(url, picture);
    picture.catch(() => kept.delete(url));
    if (kept.size > PICTURES_KEPT_MAX) {
      const [[oldest, address]] = kept;
      kept.delete(oldest);
      address.then((unused) => URL.revokeObjectURL(unused)).catch(() => undefined);
    }
    return picture;
  };
}
