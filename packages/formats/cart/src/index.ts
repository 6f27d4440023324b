export { SETTINGS_PATH } from './format.ts';
export { type Cart, openCart } from './read.ts';
export { type CartContents, streamCart } from './write.ts';
