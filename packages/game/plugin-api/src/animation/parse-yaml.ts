// Loaded with the first file of a tree, so that a game without one never loads the parser.
import { parse } from 'yaml';

/** JSON is YAML too. */
export const parseYaml = (text: string): unknown => parse(text, { merge: true, logLevel: 'error' });
