// What only a server needs of land.
export { BRUSH_TYPES, type LandBrushes, swatchOf } from './brushes.ts';
export { extentOf, type Lattice } from '../grid.ts';
export { type Field, findStart, terrainOfField } from './field.ts';
export { type HostedLand, hostLand, type LandOptions } from './hosted.ts';
export { createLandMapLooks } from './map-looks.ts';
