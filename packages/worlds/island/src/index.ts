export { type BundledModels, createBundledModels } from './bundled-models.ts';
export {
  DEFAULT_SEED,
  DEFAULT_SIZE,
  type GeneratedWorld,
  generateWorld,
  GENERATOR_VERSION,
  SEED_MAX,
  SIZE_MAX,
} from './generate.ts';
export { labelModels } from './model-labels.ts';
