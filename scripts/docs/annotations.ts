// Makes the annotations for the Lua language server, from the same types and comments as docs/api.md.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { findType, PUBLIC_TYPES, RULE_KEYS, SDK_FUNCTIONS } from './declarations.ts';
import { classLines, keyType, LuaTypes } from './lua-types.ts';

const NOTICE = "-- Generated from Portalspace's types, for editors. Scripts do not run it, and changes to it are lost.";
/** They are written out wherever they are used. */
const LEFT_OUT = new Set(['FieldValues', 'Fields', 'FieldOptions', 'EventKey', 'ServiceKey', 'DataKey']);

function moduleText(type: string, blocks: Iterable<string>): string {
  return `${[`---@meta\n${NOTICE}`, ...blocks, `---@type ${type}\nlocal module\nreturn module`].join('\n\n')}\n`;
}

/** By path, which is how the language server finds what is required. */
export function annotations(types = new LuaTypes()): Record<string, string> {
  for (const name of PUBLIC_TYPES) if (!LEFT_OUT.has(name)) types.declare(name);
  const own = types.declare('Portalspace');
  const sdk = classLines(
    `ps.Sdk: ${own}`,
    '',
    SDK_FUNCTIONS.map((declared) => types.functionOf(declared)),
  );
  const keys = RULE_KEYS.map(({ name, kind, type }) => ({
    name,
    isOptional: false,
    comment: findType(type)!.comment,
    type: keyType(kind, types.declare(type)),
  }));
  const api = [...types.blocks.values()];
  const kit = types.declare('ScriptKit');
  return {
    'portalspace.lua': moduleText('ps.Sdk', [...api, sdk]),
    'portalspace/plugins.lua': moduleText('ps.Rules', [classLines('ps.Rules', '', keys)]),
    'portalspace/testing.lua': moduleText(kit, [...types.blocks.values()].slice(api.length)),
  };
}

export function writeAnnotations(folder: string): void {
  mkdirSync(join(folder, 'portalspace'), { recursive: true });
  for (const [name, text] of Object.entries(annotations())) writeFileSync(join(folder, name), text);
}
