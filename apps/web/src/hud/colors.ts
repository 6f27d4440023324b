/** For a plugin's 0xRRGGBB. With none it is empty, which leaves the stylesheet's colour. */
export const cssColor = (color: number | undefined): string =>
  color === undefined ? '' : `#${color.toString(16).padStart(6, '0')}`;

/** A style that sets `--accent`. */
export const accent = (color: number | undefined): Record<string, string> => ({ '--accent': cssColor(color) });
