import { compileInk } from '@portalspace/ink';
import type { PluginContext } from '@portalspace/sdk';
import type { Engine } from '../engine.ts';

export function createInkCompiler(engine: Engine): PluginContext['compileInk'] {
  return (source) => {
    const compiled = compileInk(source);
    engine.track(compiled.catch(() => undefined));
    return compiled;
  };
}
