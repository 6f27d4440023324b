/** An id is also the name of a file, on any system. */
export const isWorldId = (text: string): boolean => /^[a-z\d][a-z\d_-]{0,63}$/.test(text);
