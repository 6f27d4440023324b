import { FACE_ELEMENT_ID, type PageFace } from '@portalspace/protocol';

/** The game's own title, logo and welcome, which the server has written into the page. */
export const face = JSON.parse(document.getElementById(FACE_ELEMENT_ID)?.textContent ?? '{}') as PageFace;
