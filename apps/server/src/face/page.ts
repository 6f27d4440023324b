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

const previewTags = (url: string | undefined): string[] => [
  meta('og:type', 'website'),
  meta('og:image', url),
  meta('og:image:width', url && PREVIEW.width),
  meta('og:image:height', url && PREVIEW.height),
  meta('twitter:card', url ? 'summary_large_image' : 'summary'),
];

const headEnding = (tags: string[]): string => `${tags.filter(Boolean).join('\n    ')}\n  </head>`;

/** For a game that has no face. */
export const addPreview = (html: string, url: string): string =>
  html.replace('</head>', () => headEnding(previewTags(url)));

/** `base` is the page's address, ending in a slash. If that is not known, the preview's picture has a relative one. */
export function dressPage(html: string, face: Face, base = '', previewUrl = face.files.preview?.url): string {
  const { title = 'Portalspace', welcome, background, css, files } = face;
  const { logo, icon } = files;
  const description = welcome && shorten(welcome.replace(/\s+/g, ' ').trim(), DESCRIPTION_LENGTH_MAX);
  const data: PageFace = { title: face.title, welcome, logo: logo?.url };
  const head = [
    meta('description', description),
    meta('og:description', description),
    ...previewTags(previewUrl && base + previewUrl),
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
    [/<\/head>/, headEnding(head)],
  ];
  // A function, so that a `$` in a title stays one.
  return changes.reduce((page, [pattern, text]) => (text ? page.replace(pattern, () => text) : page), html);
}
