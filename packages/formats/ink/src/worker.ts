import { parentPort } from 'node:worker_threads';
import type { InkSource } from '@portalspace/sdk';
import { compile } from './compile.ts';
import type { Answer } from './compiler.ts';

function answer(source: InkSource): Answer {
  try {
    return { compiled: compile(source) };
  } catch (error) {
    return { error: (error as Error).message };
  }
}

parentPort!.on('message', (source: InkSource) => parentPort!.postMessage(answer(source)));
