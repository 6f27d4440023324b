/** How much of a gap closes in `seconds`, whatever the frame rate. */
export const easing = (seconds: number, halfLifeSeconds: number): number => 1 - 0.5 ** (seconds / halfLifeSeconds);
