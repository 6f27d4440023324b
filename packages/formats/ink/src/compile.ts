import type { CompiledInk, InkSource } from '@portalspace/sdk';
import { Compiler, CompilerOptions, InkParser } from 'inkjs/compiler/Compiler';
import type { FlowBase } from 'inkjs/compiler/Parser/ParsedHierarchy/Flow/FlowBase';
import { Container } from 'inkjs/engine/Container';
import { SimpleJson } from 'inkjs/engine/SimpleJson';
import type { Story } from 'inkjs/engine/Story';
import { markStory } from './marks.ts';

const ERRORS_SHOWN_MAX = 3;

// Ink lists the 40,000 letters that a name may have anew for each file, at 3 MB a time. One list serves them all. It goes
// on the prototype, since Ink makes each file's parser itself and has no option for this. No parser changes the list.
Object.defineProperty(InkParser.prototype, 'identifierCharSet', { value: new InkParser('').identifierCharSet });

/** Ink's own writer makes 2.0 into 2, after which `7 / 2.0` is 3. */
class ExactWriter extends SimpleJson.Writer {
  override WriteFloat(value: number): void {
    if (Number.isInteger(value)) this.WriteObject((writer) => writer.WriteProperty('float', String(value)));
    else super.WriteFloat(value);
  }
}

/** Ink's own wording, as `mayor.ink:12: what is wrong`. */
function describe(message: string, file: string): string {
  const bare = message.replace(/^ERROR:\s*/, '');
  const placed = bare.replace(/^'(.+?)' line (\d+):/, '$1:$2:');
  return placed === bare ? `${file}: ${bare}` : placed;
}

/** Declares the functions that a story calls, unless it has a use of its own for the name. */
function declarations({ texts, functions }: InkSource): string[] {
  const whole = [...texts.values()].join('\n');
  return Object.entries(functions).flatMap(([name, { takes }]) => {
    const isCalled = new RegExp(String.raw`\b${name}[ \t]*\(`).test(whole);
    const own = String.raw`^[ \t]*(?:(?:EXTERNAL|LIST)\s|=+\s*(?:function\s)?|[-*+][-*+ \t]*\()\s*${name}\b`;
    const parameters = Array.from({ length: takes }, (_, index) => `argument_${index}`);
    return isCalled && !new RegExp(own, 'm').test(whole) ? `EXTERNAL ${name}(${parameters.join(', ')})` : [];
  });
}

function startsIn({ subFlowsByName }: FlowBase): string[] {
  return [...subFlowsByName].flatMap(([name, flow]) =>
    flow.isFunction
      ? []
      : [...(flow.hasParameters ? [] : [name]), ...startsIn(flow).map((inner) => `${name}.${inner}`)],
  );
}

function containersIn(root: Container): Set<Container> {
  const all = new Set([root]);
  for (const { content, namedContent } of all)
    for (const child of [...content, ...namedContent.values()]) if (child instanceof Container) all.add(child);
  return all;
}

function linesOf(root: Container): Record<string, (string | 0)[]> {
  return Object.fromEntries(
    Array.from(containersIn(root), ({ path, content }) => {
      const lines = content.map(({ debugMetadata: at }) => (at ? `${at.fileName}:${at.startLineNumber}` : ''));
      return [path.toString(), lines.map((line, index) => (line === lines[index - 1] ? 0 : line))];
    }),
  );
}

/** A container's JSON ends with what it holds by name. */
type Token = [...unknown[], Record<string, unknown> | null];

function splitFlows(story: Story, parsed: FlowBase): Pick<CompiledInk, 'top' | 'flows'> {
  const writer = new ExactWriter();
  story.ToJson(writer);
  const top = JSON.parse(writer.toString()) as { root: Token };
  const flows = new Map<string, string>();
  function takeOut(token: Token, { subFlowsByName }: FlowBase, prefix: string): void {
    const named = token.at(-1) as Record<string, Token>;
    for (const [name, flow] of subFlowsByName) {
      const inner = named[name];
      takeOut(inner, flow, `${prefix}${name}.`);
      flows.set(prefix + name, JSON.stringify(inner));
      delete named[name];
    }
  }
  takeOut(top.root, parsed, '');
  return { top: JSON.stringify(top), flows };
}

/** Throws an error that names the file and the line. */
export function compile(source: InkSource): CompiledInk {
  const { file, texts, functions } = source;
  const options = new CompilerOptions(file, [], false, null, {
    ResolveInkFilename: (name) => name,
    LoadInkFileContents(name) {
      const text = texts.get(name);
      if (text === undefined) throw new Error("there is no such file. A path starts at the main file's folder");
      return text;
    },
  });
  // At the end, so that the lines keep their numbers, and the containers their paths, by which Ink seeds its shuffles.
  const compiler = new Compiler([texts.get(file), ...declarations(source), ''].join('\n'), options);
  try {
    const story = compiler.Compile();
    if (compiler.errors.length === 0) {
      story.allowExternalFunctionFallbacks = true;
      for (const name of Object.keys(functions)) story.BindExternalFunction(name, () => undefined);
      story.ValidateExternalBindings();
      const marks = JSON.stringify(markStory(compiler.parsedStory, functions));
      return {
        ...splitFlows(story, compiler.parsedStory),
        starts: startsIn(compiler.parsedStory),
        marks,
        lines: JSON.stringify(linesOf(story.mainContentContainer)),
      };
    }
  } catch (error) {
    if (compiler.errors.length === 0) throw new Error(describe((error as Error).message, file), { cause: error });
  }
  const errors = compiler.errors.slice(0, ERRORS_SHOWN_MAX);
  throw new Error(errors.map((message) => describe(message, file)).join('\n'));
}
