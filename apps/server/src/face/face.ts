import { FONT_NAMES } from '../settings/face.ts';
import type { Settings } from '../serve/settings.ts';
import { drawIcon, drawPreview, type FaceFile, faceFile, readFont, readPicture } from './files.ts';
import { escapeHtml } from './html.ts';
import { completeColors, textOn, variablesOf } from './theme.ts';

export type FaceSettings = Pick<Settings, 'title' | 'welcome' | 'logo' | 'backdrop' | 'font' | 'colors'>;

/** How a game's page looks. */
export interface Face {
  title: string | undefined;
  welcome: string | undefined;
  /** Absent where the page keeps its own colours. */
  background: string | undefined;
  css: string;
  files: Partial<Record<'logo' | 'backdrop' | 'font' | 'icon' | 'preview', FaceFile>>;
}

const FONT_STACKS: Record<string, string> = {
  serif: "'Iowan Old Style', 'Palatino Linotype', Palatino, Georgia, serif",
  'sans-serif': "system-ui, 'Segoe UI', Roboto, sans-serif",
  monospace: "ui-monospace, 'Cascadia Mono', Menlo, Consolas, monospace",
};

/** For a game with a title and no logo: its first letter. */
function drawInitial(title: string, accent: string): FaceFile {
  const [{ segment }] = new Intl.Segmenter().segment(title.trim() || '?');
  const svg =
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 64 64"><rect width="64" height="64" rx="14" fill="${accent}"/>` +
    `<text x="32" y="47" font-family="sans-serif" font-size="44" font-weight="bold" text-anchor="middle" fill="${textOn(accent)}">` +
    `${escapeHtml(segment.toUpperCase())}</text></svg>`;
  return faceFile('icon', 'svg', 'image/svg+xml', Buffer.from(svg));
}

/** Nothing for a game that has set none of it. A file that cannot be used is a `Refusal`. */
export async function readFace(settings: FaceSettings): Promise<Face | undefined> {
  const { title, welcome, font: fontName } = settings;
  if (![title, welcome, fontName, settings.logo, settings.backdrop, settings.colors].some(Boolean)) return undefined;
  const colors = completeColors(settings.colors ?? {});
  const { background, accent } = colors;
  const logo = settings.logo === undefined ? undefined : await readPicture('logo', settings.logo);
  const backdrop = settings.backdrop === undefined ? undefined : await readPicture('backdrop', settings.backdrop);
  const font = fontName === undefined || FONT_NAMES.includes(fontName) ? undefined : await readFont(fontName);
  const icon = logo ? await drawIcon(logo) : title === undefined ? undefined : drawInitial(title, accent);
  const preview = (logo ?? backdrop) && (await drawPreview(background, logo, backdrop));

  const isThemed = title !== undefined || settings.colors !== undefined;
  const usualStack = title === undefined ? undefined : FONT_STACKS['sans-serif'];
  const stack = font ? `Game, ${FONT_STACKS['sans-serif']}` : (FONT_STACKS[fontName ?? ''] ?? usualStack);
  const variables = { ...(isThemed && variablesOf(colors)), ...(stack && { serif: stack, sans: stack }) };
  const behind = backdrop
    ? `linear-gradient(${background}73, ${background}b3), url(${backdrop.url}) center / cover ${background}`
    : `radial-gradient(90% 70% at 50% 25%, ${accent}38, transparent) ${background}`;
  const css = [
    font ? `@font-face{font-family:Game;src:url(${font.url});font-display:swap}` : '',
    `html:root{${Object.entries(variables)
      .map(([name, value]) => `--${name}:${value}`)
      .join(';')}}`,
    isThemed || backdrop ? `html .screen{background:${behind}}` : '',
  ].join('');
  return {
    title,
    welcome,
    background: isThemed ? background : undefined,
    css,
    files: { logo, backdrop, font, icon, preview },
  };
}
