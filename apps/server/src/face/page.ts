// Writes a game's face into its page. It has to be there as served, since those who make link previews run no script.
import { FACE_ELEMENT_ID, type PageFace, shorten } from '@portalspace/protocol';
import type { Face } from './face.ts';
import { PREVIEW } from './files.ts';
import { escapeHtml } from './html.ts';

/** Previews show less than this. */
const DESCRIPTION_LENGTH_MAX = 300;

function meta(name: string, content: string | number | undefined): string {
  if (content === undefined) return '';
  return `<meta ${name.startsWith('og:') ? 'property' : 'name'}="${name}" content="${escapeHtml(String(content))}" />`;
}

/** `base` is the page's address, ending in a slash. If that is not known, the preview's picture has a relative one. */
export function dressPage(html: string, face: Face, base = ''): string {
  const { title = 'Portalspace', welcome, background, css, files } = face;
  const { logo, icon, preview } = files;
  const description = welcome && shorten(welcome.replace(/\s+/g, ' ').trim(), DESCRIPTION_LENGTH_MAX);
  const data: PageFace = { title: face.title, welcome, logo: logo?.url };
  const head = [
    meta('description', description),
    meta('og:type', 'website'),
    meta('og:description', description),
    meta('og:image', preview && base + preview.url),
    meta('og:image:width', preview && PREVIEW.width),
    meta('og:image:height', preview && PREVIEW.height),
    meta('twitter:card', preview ? 'summary_large_image' : 'summary'),
    logo && icon ? `<link rel="apple-touch-icon" href="${icon.url}" />` : '',
    `<style>${css}</style>`,
    `<script type="application/json" id="${FACE_ELEMENT_ID}">${JSON.stringify(data).replaceAll('<', '\\u003c')}</script>`,
  ];
  const changes: [RegExp, string | undefined][] = [
    [/<html /, face.title && '<html data-titled '],
    [/<title>.*<\/title>/, `<title>${escapeHtml(title)}</title>`],
    [/<meta property="og:title"[^>]*>/, meta('og:title', title)],
    [/<meta name="theme-color"[^>]*>/, meta('theme-color', background)],
    [/<link rel="icon"[^>]*>/, icon && `<link rel="icon" href="${icon.url}" type="${icon.mediaType}" />`],
    [/<\/head>/, `${head.filter(Boolean).join('\n    ')}\n  </head>`],
  ];
  // A function, so that a `$` in a title stays one.
  return changes.reduce((page, [pattern, text]) => (text ? page.replace(pattern, () => text) : page), html);
}
