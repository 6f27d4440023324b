// Measures one part for one language, in a process of its own so that none inherits another's memory or compiled code.
import { measureCalls } from './calls.ts';
import { measureLiving } from './living.ts';

const [part, language] = process.argv.slice(2) as ['living' | 'calls', 'ts' | 'lua'];
console.log(JSON.stringify(await (part === 'calls' ? measureCalls(language) : measureLiving(language))));
