/** A browser runs one world, for which the 128 MB that Jolt is built with are enough. */
export const heapOptions = (): Promise<object> => Promise.resolve({});
