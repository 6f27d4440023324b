/** `ctx.log`. Writes to the server's log under the plugin's name, and formats like `console.log`. */
export interface Log {
  debug(...parts: unknown[]): void;
  info(...parts: unknown[]): void;
  warn(...parts: unknown[]): void;
  error(...parts: unknown[]): void;
}

/** `ctx.files`. Paths are relative to the plugin's folder, and cannot leave it. Reading blocks, so do it in `setup` or `watch`. */
export interface Files {
  /** UTF-8 or UTF-16, without its byte-order mark, and with every line ending as `\n`. */
  text(path: string): string;
  bytes(path: string): Uint8Array;
  /** The names in a folder, sorted. */
  list(path?: string): string[];
  /** Runs within half a second after a file, or one directly in a folder, changes. Returns a function that stops it. */
  watch(path: string, handler: () => unknown): () => void;
}

export interface RouteDefinition {
  /** On an invite-only server, lets in requests that lack the invite. Default false. */
  public?: boolean;
  /** Starts in a tick. What it returns is sent as JSON, unless it is a `Response`. It has 10 seconds. */
  run(request: Request): unknown;
}

/** `ctx.http` */
export interface Http {
  /** `GET /scores` answers at `/plugins/NAME/scores` exactly, with any query. Returns a function that removes it. */
  add(route: `${'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE'} /${string}`, definition: RouteDefinition): () => void;
}
