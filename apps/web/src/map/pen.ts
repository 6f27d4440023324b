// The signs that both maps use. Everything is in CSS pixels.
import type { Spot } from './lens.ts';

export const INK = '#3d2a1e';
export const CREAM = '#fff4dc';
export const EMBER = '#c8402e';
export const GOLD = '#ffc14d';
export const FRIEND = '#1f62c9';
export const ROUTE = '#3d8bff';

/** A phone's third pixel costs more than it shows. */
const DENSITY_MAX = 2;

export type Pen = CanvasRenderingContext2D;

/** Gives a canvas as many pixels as it takes up on the screen. */
export function penFor(canvas: HTMLCanvasElement): Pen {
  const density = Math.min(DENSITY_MAX, devicePixelRatio);
  const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((pixels) => Math.round(pixels * density));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const pen = canvas.getContext('2d')!;
  pen.setTransform(width / canvas.clientWidth, 0, 0, width / canvas.clientWidth, 0, 0);
  pen.lineJoin = 'round';
  return pen;
}

const SHAPES = {
  dot: 'M1 0A1 1 0 1 0 -1 0A1 1 0 1 0 1 0Z',
  diamond: 'M0 -1.3L1 0L0 1.3L-1 0Z',
  arrow: 'M0 -1.2L0.85 1L0 0.5L-0.85 1Z',
  /** Its point is on the spot. */
  pin: 'M0 0C-0.3 -0.7 -1 -1.3 -1 -2A1 1 0 1 1 1 -2C1 -1.3 0.3 -0.7 0 0Z',
};

export interface Sign {
  shape: keyof typeof SHAPES;
  size: number;
  color: string;
  edge?: string;
  /** Compass degrees. */
  heading?: number;
}

export function drawSign(pen: Pen, { x, y }: Spot, { shape, size, color, edge = CREAM, heading = 0 }: Sign): void {
  const path = new Path2D(SHAPES[shape]);
  pen.save();
  pen.translate(x, y);
  pen.rotate((heading * Math.PI) / 180);
  pen.scale(size, size);
  Object.assign(pen, { fillStyle: color, strokeStyle: edge, lineWidth: Math.min(3, 0.7 * size) / size });
  pen.stroke(path);
  pen.fill(path);
  pen.restore();
}

/** What the camera sees, as a fading fan. */
export function drawGaze(pen: Pen, { x, y }: Spot, heading: number, radius: number): void {
  const glow = pen.createRadialGradient(x, y, 0, x, y, radius);
  glow.addColorStop(0, 'rgb(255 250 225 / 85%)');
  glow.addColorStop(1, 'rgb(255 250 225 / 0%)');
  const angle = ((heading - 90) * Math.PI) / 180;
  pen.fillStyle = glow;
  pen.beginPath();
  pen.moveTo(x, y);
  pen.arc(x, y, radius, angle - 0.65, angle + 0.65);
  pen.fill();
}

export const fontOf = (pen: Pen, style: string): string => `${style} ${getComputedStyle(pen.canvas).fontFamily}`;

/** Centred on the spot, with a halo. Set the pen's font first. */
export function drawLabel(pen: Pen, { x, y }: Spot, text: string, color = INK): void {
  Object.assign(pen, { textAlign: 'center', textBaseline: 'middle', lineWidth: 3.5 });
  Object.assign(pen, { fillStyle: color, strokeStyle: 'rgb(255 246 222 / 88%)' });
  pen.strokeText(text, x, y);
  pen.fillText(text, x, y);
}
