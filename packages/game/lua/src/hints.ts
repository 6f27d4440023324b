// What to write instead, for the errors that Lua words too tersely for someone who is new to the sandbox.

const NO_LOADING = 'A script loads code only with require.';
const BY_GLOBAL = new Map([
  ['os', 'A script has no clock. Use ctx.time.seconds.'],
  ['io', 'A script reads its own files with ctx.files, and saves with ctx.storage.'],
  ['debug', 'A script has no debug library. An error has its line already.'],
  ['load', NO_LOADING],
  ['dofile', NO_LOADING],
  ['loadfile', NO_LOADING],
  ['package', NO_LOADING],
  ['unpack', 'In Lua 5.4 it is table.unpack.'],
  ['portalspace', 'Start the file with: local portalspace = require("portalspace")'],
]);

const BY_WORDING: [RegExp, string][] = [
  [/call a table value \(for iterator/, 'Go through a list with: for _, item in ipairs(list) do'],
  [/index a nil value \(local 'ctx'\)$/, 'Define a function of the API with a dot, and not with a colon.'],
  [/expected array, received object$/, 'An empty list is require("portalspace").list().'],
];

const withHint = (message: string, hint: string | undefined): string => (hint ? `${message}. ${hint}` : message);

export function explainFailure(message: string): string {
  const [, global] = / a nil value \(global '(\w+)'\)$/.exec(message) ?? [];
  return withHint(message, BY_GLOBAL.get(global) ?? BY_WORDING.find(([wording]) => wording.test(message))?.[1]);
}

/** The API has members called `do` and `until`. */
export function explainSyntax(message: string, code: string): string {
  const [, line, word] = /:(\d+): .* near '([a-z]+)'$/.exec(message) ?? [];
  const isKey = word !== undefined && new RegExp(`\\b${word}\\s*=(?!=)`).test(code.split('\n')[Number(line) - 1]);
  const isKeyword = /^(?:do|until|end|for|in|repeat|then)$/.test(word);
  return withHint(message, isKey && isKeyword ? `"${word}" is a word of Lua's, so write ["${word}"] = …` : undefined);
}
