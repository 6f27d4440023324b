export { MapTiles } from './map-tiles.ts';
