export const round = (value: number): number => Number(value.toFixed(2));
export const megabytes = (bytes: number): number => round(bytes / 1e6);
export const mean = (values: number[]): number => values.reduce((sum, value) => sum + value, 0) / values.length;

/** The value that this share of them lies below. */
export const quantile = (values: number[], share: number): number =>
  values.toSorted((a, b) => a - b)[Math.min(values.length - 1, Math.floor(share * values.length))];
export const median = (values: number[]): number => quantile(values, 0.5);
