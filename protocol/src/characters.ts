/** Every limit on a text counts Unicode code points, so an emoji or a rare Chinese character is one and not two. */
export function fits(text: string, lengthMax: number): boolean {
  return text.length <= lengthMax || (text.length <= 2 * lengthMax && Array.from(text).length <= lengthMax);
}

/** A text that does not fit ends in an ellipsis, so that its reader can tell. */
export function shorten(text: string, lengthMax: number): string {
  if (fits(text, lengthMax)) return text.toWellFormed();
  const kept = Array.from(text.slice(0, 2 * lengthMax)).slice(0, lengthMax - 1);
  return `${kept.join('').toWellFormed()}…`;
}
