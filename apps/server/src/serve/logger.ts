import { type Logger, pino } from 'pino';

/** To stderr: readable on a terminal, and JSON otherwise. Lines are written at once, so none is lost in a crash. */
export async function createLogger(): Promise<Logger> {
  const options = { base: undefined, formatters: { level: (level: string) => ({ level }) } };
  if (!process.stderr.isTTY) return pino(options, pino.destination({ dest: 2, sync: true }));
  const { default: pretty } = await import('pino-pretty');
  return pino(options, pretty({ destination: 2, sync: true, translateTime: 'SYS:HH:MM:ss' }));
}
