const isSource = new URL(import.meta.url).pathname.endsWith('.ts');

/** A file that the build puts beside the bundle. The sources use the built one too. */
export const builtFile = (name: string): URL =>
  new URL(`${isSource ? '../../../../../dist/node' : '.'}/${name}`, import.meta.url);
