// The build puts `scalar` here for the scalar path.
export * from './simd';
export * from './sums';
