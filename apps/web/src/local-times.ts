const calendar = new Intl.DateTimeFormat(undefined, {
  month: 'short',
  day: 'numeric',
  hour: 'numeric',
  minute: '2-digit',
});
const withYear = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });

/** In the reader's zone. */
export const formatDate = (atMs: number): string =>
  (new Date(atMs).getFullYear() === new Date().getFullYear() ? calendar : withYear).format(atMs);

/** The server writes its times in UTC, since it does not know the reader's zone. */
export function withLocalTimes(text: string): string {
  return text.replace(/(\d{4}-\d\d-\d\d) (\d\d:\d\d) UTC/g, (written, day: string, time: string) => {
    const atMs = Date.parse(`${day}T${time}Z`);
    return Number.isNaN(atMs) ? written : formatDate(atMs);
  });
}
