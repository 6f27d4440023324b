/** The id of the page's `script` element that holds its `PageFace`, as JSON. A game with no face of its own has none. */
export const FACE_ELEMENT_ID = 'face';

/** What the page shows of a game before it has connected. */
export interface PageFace {
  title?: string;
  welcome?: string;
  /** Relative to the page. */
  logo?: string;
}
