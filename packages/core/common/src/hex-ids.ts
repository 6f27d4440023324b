/** As `0xA9B4FFFF`. */
export function formatId(id: number): string {
  return `0x${id.toString(16).toUpperCase().padStart(8, '0')}`;
}

/** Reads up to eight hex digits, with or without `0x`, in any case. */
export function parseId(text: string): number | undefined {
  const digits = /^(?:0x)?([0-9a-f]{1,8})$/i.exec(text.trim())?.[1];
  return digits === undefined ? undefined : Number.parseInt(digits, 16);
}
