import { type Logger, pino } from 'pino';

/** Lines wait while the log's disk is full. Beyond this many bytes, new ones are dropped. */
const UNWRITTEN_BYTES_MAX = 1024 * 1024;

/** To stderr: readable on a terminal, and JSON otherwise. Lines are written at once, so none is lost in a crash. */
export async function createLogger(level: string): Promise<Logger> {
  const destination = pino.destination({ dest: 2, sync: true, maxLength: UNWRITTEN_BYTES_MAX });
  // There is nowhere left to report this, and the world should outlive its log.
  destination.on('error', () => {});
  const options = { level, base: undefined, formatters: { level: (label: string) => ({ level: label }) } };
  if (!process.stderr.isTTY) return pino({ ...options, timestamp: pino.stdTimeFunctions.isoTime }, destination);
  const { prettyFactory } = await import('pino-pretty');
  const prettify = prettyFactory({
    translateTime: 'SYS:HH:MM:ss',
    singleLine: true,
    colorize: process.stderr.hasColors(),
    // Control characters are stripped for us. Indenting keeps a line break from forging an entry.
    messageFormat: (entry, key) => String(entry[key]).replaceAll('\n', '\n    '),
  });
  return pino(options, { write: (line) => void destination.write(prettify(line)) });
}
