// TypeScript's types in the notation of the Lua language server.
import type { ESTree } from 'vite';
import { type Declared, findType, type NamedType } from './declarations.ts';
import type { Parsed } from './reference.ts';

/** Where a type stands. */
interface Site {
  file: Parsed;
  /** The name for a class that has to be made here. */
  path: string;
  /** What the type parameters in scope stand for. */
  parameters: Readonly<Record<string, string>>;
}

interface Member {
  name: string;
  isOptional: boolean;
  comment: string;
  type: string;
}

type Signature = Pick<ESTree.TSFunctionType, 'params' | 'typeParameters'> & {
  returnType?: ESTree.TSTypeAnnotation | null;
};

const VALUES = 'table<string, any>';
/** The language server infers what a key is for from a table's type, and not from a generic class. */
const KEY = /^(Event|Service|Data)Key$/;
const KEYWORDS: Record<string, string> = {
  TSStringKeyword: 'string',
  TSTemplateLiteralType: 'string',
  TSNumberKeyword: 'number',
  TSBooleanKeyword: 'boolean',
  TSUndefinedKeyword: 'nil',
  TSVoidKeyword: 'nil',
  TSObjectKeyword: 'table',
  TSUnknownKeyword: 'any',
  TSNeverKeyword: 'any',
  TSTupleType: 'any[]',
};
/** What Lua's notation cannot work out, or Lua has in another form. */
const FIXED: Record<string, string> = {
  OutfitSlot: 'string',
  Uint8Array: 'string',
  FieldValues: VALUES,
  // A command's `args` may be a list of them.
  Fields: 'table<string, ps.Field>|table<string, ps.Field>[]',
  ShownItem: VALUES,
  PlayedEffect: VALUES,
  SeenEntity: VALUES,
  EventData: VALUES,
  Terrain: 'any',
  RequestInit: 'any',
  Response: 'any',
};
/** Type parameters that stand for one thing wherever they are. The others are kept in a function, and are `any` in a class. */
const PARAMETERS: Record<string, string> = {
  Context: 'ps.Scope',
  Settings: VALUES,
  Props: VALUES,
  Args: VALUES,
  Choice: 'string',
  Kind: 'ps.EntityKind',
  T: 'any',
};
/** The language server goes by names, so it must be told what fits where by its shape. */
const FITS: Record<string, string[]> = { Position: ['ps.Place'] };

const commentLines = (comment: string): string[] =>
  comment
    ? [
        `---${comment.replace(/(?<=[sS]ets? \w+ to |Setting [\w ]+ to )`undefined`/, '`portalspace.none`').replaceAll('`undefined`', '`nil`')}`,
      ]
    : [];
/** A function's result would take in whatever follows it. */
const enclosed = (type: string): string => (/^fun|\|/.test(type) ? `(${type})` : type);
const unionOf = (types: string[]): string =>
  [...new Set(types)].map((type) => (type.startsWith('fun') ? `(${type})` : type)).join('|');
const textOf = ({ start, end }: ESTree.Span, { file }: Site): string => file.source.slice(start, end);
const wordsOf = (node: ESTree.Span, site: Site): string[] => textOf(node, site).match(/(?<=')[\w-]+(?=')/g) ?? [];

export const keyType = (kind: string, type: string): string =>
  `{ kind: "${kind.toLowerCase()}", name: string, type: ${type} }`;

/** A handler's parameter is inferred from a key only for a function that is declared as one. */
function listenerLines({ comment }: Member, overloads: Member[]): string[] {
  return [
    'local listener = {}',
    '',
    ...commentLines(comment),
    '---@generic Event',
    `---@param key ${keyType('event', 'Event')}`,
    '---@param handler fun(event: Event): any?',
    '---@param options? ps.ListenOptions',
    '---@return fun()',
    ...overloads.map(({ type }) => `---@overload ${type}`),
    'function listener.on(key, handler, options) end',
  ];
}

export function classLines(head: string, comment: string, all: Member[]): string {
  const listeners = head === 'ps.Events' ? all.filter(({ name }) => name === 'on') : [];
  const fields = all
    .filter((member) => !listeners.includes(member))
    .flatMap(({ name, isOptional, comment: about, type }) => [
      ...commentLines(about),
      // Without a scope, a field that is called `public` would be taken for one.
      `---@field ${name === 'public' ? 'public ' : ''}${name}${isOptional ? '?' : ''} ${type}`,
    ]);
  if (listeners.length > 0) fields.push(...listenerLines(listeners[0], listeners.slice(0, -1)));
  return [...commentLines(comment), `---@class ${head}`, ...fields].join('\n');
}

/** Collects the annotation of each type that it is asked for, and of all that those refer to. */
export class LuaTypes {
  /** By name. */
  readonly blocks = new Map<string, string>();

  /** What has become `any` for want of a form in Lua. A test keeps it empty. */
  readonly gaps: string[] = [];

  /** Returns its name in Lua. */
  declare(name: string): string {
    const path = `ps.${name}`;
    if (this.blocks.has(path)) return path;
    const declared = findType(name);
    if (!declared) return this.#giveUp(name);
    this.blocks.set(path, '');
    const { node, comment } = declared;
    const site = this.#siteOf(declared);
    if (node.type === 'TSTypeAliasDeclaration') {
      const alias = `---@alias ${path} ${this.#typeOf(node.typeAnnotation, site, true)}`;
      this.blocks.set(path, [...commentLines(comment), alias].join('\n'));
      return path;
    }
    const isNamed = (parent: ESTree.TSInterfaceHeritage): boolean => !!findType(textOf(parent.expression, site));
    const parents = node.extends.filter(isNamed).map(({ expression }) => this.declare(textOf(expression, site)));
    parents.push(...(FITS[name] ?? []));
    const members = [
      ...node.extends.filter((parent) => !isNamed(parent)).flatMap((parent) => this.#shapesOf(parent, site)[0]),
      ...this.#membersOf(node.body.body, site),
    ];
    const head = `${path}${parents.length > 0 ? `: ${parents.join(', ')}` : ''}`;
    this.blocks.set(path, classLines(head, comment, members));
    return path;
  }

  /** One of the SDK's own. Its key may be of anything. */
  functionOf({ node, file, comment }: Declared<ESTree.Function>): Member {
    const parameters = Object.fromEntries(node.typeParameters?.params.map(({ name }) => [name.name, 'any']) ?? []);
    const site = { file, path: `ps.${node.id!.name}`, parameters };
    const type = this.#signatureOf({ ...node, typeParameters: null } as Signature, site);
    return { name: node.id!.name, isOptional: false, comment, type };
  }

  #giveUp(what: string): string {
    this.gaps.push(what);
    return 'any';
  }

  #siteOf({ node, file }: Declared<NamedType>): Site {
    const names = node.typeParameters?.params.map(({ name }) => name.name) ?? [];
    return {
      file,
      path: `ps.${node.id.name}`,
      parameters: Object.fromEntries(names.map((name) => [name, PARAMETERS[name] ?? 'any'])),
    };
  }

  #membersOf(signatures: ESTree.TSSignature[], outer: Site): Member[] {
    return signatures.flatMap((node) => {
      // A Lua table may have further fields in any case.
      if (node.type === 'TSIndexSignature') return [];
      if (node.type !== 'TSPropertySignature' && node.type !== 'TSMethodSignature')
        return (this.#giveUp(`${outer.path}: ${node.type}`), []);
      const name = textOf(node.key, outer);
      const site = { ...outer, path: `${outer.path}.${name}` };
      const member = { name, isOptional: node.optional, comment: site.file.commentOn(node) };
      if (node.type === 'TSPropertySignature')
        return { ...member, type: this.#typeOf(node.typeAnnotation!.typeAnnotation, site) };
      if (!textOf(node, site).includes('keyof EventMap')) return { ...member, type: this.#signatureOf(node, site) };
      // One overload for each of the engine's events.
      const [events] = this.#shapesOfNamed('EventMap');
      return events.map((event) => ({
        ...member,
        type: `fun(name: "${event.name}", handler: fun(event: ${event.type}), options?: ${this.declare('ListenOptions')}): fun()`,
      }));
    });
  }

  #signatureOf({ params, typeParameters, returnType }: Signature, outer: Site): string {
    const names = typeParameters?.params.map(({ name }) => name.name) ?? [];
    const generics = names.filter((name) => !PARAMETERS[name]);
    const own = Object.fromEntries(names.map((name) => [name, PARAMETERS[name] ?? name]));
    const site = { ...outer, parameters: { ...outer.parameters, ...own } };
    const list = params.map((parameter) => {
      const { typeAnnotation, optional, name } = parameter as unknown as ESTree.TSPropertySignature & { name?: string };
      const type = this.#typeOf(typeAnnotation!.typeAnnotation, { ...site, path: `${site.path}.${name}` });
      if (parameter.type === 'RestElement') return `...: ${type.replace(/\[]$/, '')}`;
      return `${name}${optional ? '?' : ''}: ${type.startsWith('fun') ? `(${type})` : type}`;
    });
    const result = this.#typeOf(returnType!.typeAnnotation, { ...site, path: `${site.path}.result` });
    // A handler that may return anything may also return nothing.
    const suffix = result === 'nil' ? '' : `: ${result === 'any' ? 'any?' : result}`;
    return `fun${generics.length > 0 ? `<${generics.join(', ')}>` : ''}(${list.join(', ')})${suffix}`;
  }

  /** With `namesShapes`, an object's type becomes a class, whose fields keep their comments. */
  #typeOf(node: ESTree.TSType, site: Site, namesShapes = false): string {
    const inner = (type: ESTree.TSType): string => this.#typeOf(type, site, namesShapes);
    switch (node.type) {
      case 'TSParenthesizedType':
      case 'TSTypeOperator':
        return inner(node.typeAnnotation);
      case 'TSLiteralType':
        return textOf(node, site).replaceAll("'", '"');
      case 'TSArrayType':
        return `${enclosed(inner(node.elementType))}[]`;
      case 'TSUnionType':
        return unionOf(node.types.map(inner));
      case 'TSFunctionType':
        return this.#signatureOf(node, site);
      case 'TSIndexedAccessType':
        return 'any';
      case 'TSTypeReference':
        return this.#referenceOf(node, site);
      case 'TSIntersectionType':
        // What `find` returns.
        return textOf(node, site).startsWith('Entity &') ? inner(node.types[0]) : this.#classesOf(node, site);
      case 'TSTypeLiteral': {
        if (namesShapes) return this.#classesOf(node, site);
        const fields = this.#membersOf(node.members, site).map(
          ({ name, isOptional, type }) =>
            `${name}${isOptional ? '?' : ''}: ${type.startsWith('fun') ? `(${type})` : type}`,
        );
        return `{ ${fields.join(', ')} }`;
      }
    }
    return KEYWORDS[node.type] ?? this.#giveUp(`${site.path}: ${node.type}`);
  }

  #referenceOf(node: ESTree.TSTypeReference, site: Site): string {
    const name = textOf(node.typeName, site);
    const given = node.typeArguments?.params ?? [];
    const argument = (index: number): string => this.#typeOf(given[index], site);
    const fixed = site.parameters[name] ?? FIXED[name];
    if (fixed) return fixed;
    // A call that returns a promise waits for it.
    if (/^(?:Promise|Awaited|Readonly|NoInfer)$/.test(name)) return argument(0);
    // Lua has no way to take fields away, so the whole type stands for it.
    if (name === 'Omit') return argument(0);
    if (name.startsWith('Iterable')) return `${enclosed(argument(0))}[]`;
    if (/^(?:Record|(?:Readonly)?Map)$/.test(name)) return `table<${argument(0)}, ${argument(1)}>`;
    if (name === 'Partial' && textOf(given[0], site).startsWith('Record')) return argument(0);
    if (name === 'Partial' || name === 'Pick') return unionOf([argument(0), this.#classesOf(node, site)]);
    if (name === 'URL') return 'string';
    const [, kind] = KEY.exec(name) ?? [];
    return kind ? keyType(kind, argument(0)) : this.declare(name);
  }

  /** A class for each shape that the type can have, named after its tag. */
  #classesOf(node: ESTree.TSType, site: Site): string {
    const names = this.#shapesOf(node, site).map((members) => {
      const tag = members.find(({ name }) => name === 'type' || name === 'do')?.type.match(/(?<=^")\w+/)?.[0];
      const path = tag ? `${site.path}.${tag}` : site.path;
      this.blocks.set(path, classLines(path, node.type === 'TSTypeLiteral' ? site.file.commentOn(node) : '', members));
      return path;
    });
    return unionOf(names);
  }

  #shapesOfNamed(name: string): Member[][] {
    const declared = findType(name);
    if (!declared) return (this.#giveUp(name), [[]]);
    const [{ node }, site] = [declared, this.#siteOf(declared)];
    if (node.type === 'TSTypeAliasDeclaration') return this.#shapesOf(node.typeAnnotation, site);
    return [
      [...node.extends.flatMap((parent) => this.#shapesOf(parent, site)[0]), ...this.#membersOf(node.body.body, site)],
    ];
  }

  /** The members of each alternative of an object's type. */
  #shapesOf(node: ESTree.TSType | ESTree.TSInterfaceHeritage, site: Site): Member[][] {
    const inner = (type: ESTree.TSType): Member[][] => this.#shapesOf(type, site);
    if (node.type === 'TSParenthesizedType') return inner(node.typeAnnotation);
    if (node.type === 'TSTypeLiteral') return [this.#membersOf(node.members, site)];
    if (node.type === 'TSUnionType') return node.types.flatMap(inner);
    if (node.type === 'TSIntersectionType')
      return node.types.map(inner).reduce((left, right) => left.flatMap((a) => right.map((b) => [...a, ...b])));
    const name = textOf(node, site).split('<', 1)[0];
    const [whole, part] = (node as ESTree.TSTypeReference).typeArguments?.params ?? [];
    const isListed = (word: string): boolean => wordsOf(part, site).includes(word.replaceAll('"', ''));
    if (name === 'Partial') return inner(whole).map((all) => all.map((member) => ({ ...member, isOptional: true })));
    if (name === 'Exclude')
      return inner(whole).filter((all) => !isListed(all.find((one) => one.name === 'type')!.type));
    if (name !== 'Pick' && name !== 'Omit') return this.#shapesOfNamed(name);
    return inner(whole).map((all) => all.filter((member) => isListed(member.name) === (name === 'Pick')));
  }
}
