export { Cover, SurfaceBits } from './cover.ts';
export { Growth } from './shaping.ts';
