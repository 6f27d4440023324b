import { errorMonitor, EventEmitter } from 'node:events';
import { endIfHung, HANG_MS_MAX } from '@portalspace/loader';
import type { Logger } from 'pino';
import type { GameStrays as Strays } from './strays.ts';

/** Enough to see past a library to the plugin that called it. */
const FRAMES_MAX = 50;
const FRAME_OUTSIDE_NODE = /^\s+at (?!.*\bnode:)/m;

function errorHere(message: string): Error {
  const { stackTraceLimit } = Error;
  Error.stackTraceLimit = FRAMES_MAX;
  const error = new Error(message);
  Error.stackTraceLimit = stackTraceLimit;
  return error;
}

/**
 * A stream's or a socket's error has no frame of the plugin that opened it, so where each was made is noted. Node calls
 * `init` for every new emitter, and its own `domain` module replaces it in the same way.
 */
function traceEmitters(strays: Strays, onError: (error: object, birth: Error) => void): () => void {
  const emitters = EventEmitter as unknown as { init: (this: EventEmitter, options: unknown) => void };
  const { init } = emitters;
  emitters.init = function (options) {
    init.call(this, options);
    if (!strays.isPluginRunning) return;
    const birth = errorHere('');
    EventEmitter.prototype.on.call(this, errorMonitor, (error) => onError(Object(error) as object, birth));
  };
  return () => (emitters.init = init);
}

/** A plugin's own timers, promises and streams are outside any handler that we call, and must not take the world down. */
function catchStrays(strays: Strays, log: Logger, fail: (error: unknown, message: string) => void): () => void {
  const births = new WeakMap<object, Error>();
  function claim(error: unknown): boolean {
    const birth = births.get(Object(error) as object);
    if (!birth || !strays.originOf(birth)) return strays.claim(error);
    birth.message = `nothing listens for "error" on its stream or socket: ${(error as Error).message}`;
    return strays.claim(birth);
  }
  function onRejection(error: unknown): void {
    if (!claim(error)) log.error({ err: error }, 'A promise was rejected and nothing handled it');
  }
  function onException(error: unknown): void {
    if (claim(error)) return;
    // Such as that of a socket which a plugin's library has opened by itself. It has cut none of our code short.
    if (error instanceof Error && 'syscall' in error && !FRAME_OUTSIDE_NODE.test(String(error.stack)))
      log.error({ err: error }, "A file or a socket failed and nothing handled it. It may be a plugin's.");
    else fail(error, 'The server has failed');
  }
  const untrace = traceEmitters(strays, (error, birth) => births.set(error, birth));
  process.on('unhandledRejection', onRejection).on('uncaughtException', onException);
  return () => {
    untrace();
    process.off('unhandledRejection', onRejection).off('uncaughtException', onException);
  };
}

function refuseToPlugins(strays: Strays, method: 'exit' | 'abort'): () => void {
  const real = process[method] as (...args: unknown[]) => never;
  process[method] = (...args: unknown[]): never => {
    const refusal = errorHere(`a plugin may not call process.${method}. To stop the server, send it SIGTERM`);
    if (strays.isPluginRunning || strays.originOf(refusal)) throw refusal;
    return real.apply(process, args);
  };
  return () => (process[method] = real);
}

/** Keeps plugins' mistakes from ending the process or hanging it, until the returned function is called. */
export function guardProcess(strays: Strays, log: Logger): () => void {
  const exit = process.exit.bind(process);
  function fail(error: unknown, message: string): void {
    log.fatal({ err: error }, message);
    exit(1);
  }
  const undos = [
    catchStrays(strays, log, fail),
    refuseToPlugins(strays, 'exit'),
    refuseToPlugins(strays, 'abort'),
    endIfHung(() => {
      const error = errorHere(`The server ends, since it has been stuck for ${HANG_MS_MAX / 1000} s`);
      fail(error, strays.describe(error));
    }),
  ];
  return () => undos.forEach((undo) => undo());
}
