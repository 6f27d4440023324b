/** The bundler makes a stylesheet that is imported part of the chunk that imports it. */
declare module '*.css';
