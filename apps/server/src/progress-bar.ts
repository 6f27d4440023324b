const BAR_CHARACTERS = 28;

export interface ProgressBar {
  show(fraction: number, label: string): void;
  /** Leaves the terminal at the start of a clean line. */
  close(): void;
}

/** Redraws one line on a terminal. Anywhere else, such as a log, it writes a line for each new label. */
export function createProgressBar(stream: Pick<NodeJS.WriteStream, 'isTTY' | 'write'>): ProgressBar {
  let shown = '';
  return {
    show(fraction, label) {
      const filled = Math.round(fraction * BAR_CHARACTERS);
      const percent = String(Math.floor(100 * fraction)).padStart(3);
      const line = `[${'#'.repeat(filled).padEnd(BAR_CHARACTERS, '-')}] ${percent}% ${label}`;
      const change = stream.isTTY ? line : label;
      if (change !== shown) stream.write(stream.isTTY ? `\r${line}\x1b[K` : `${line}\n`);
      shown = change;
    },
    close() {
      if (stream.isTTY && shown) stream.write('\n');
    },
  };
}
