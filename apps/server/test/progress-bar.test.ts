import { expect, test } from 'vitest';
import { createProgressBar } from '../src/progress-bar.ts';

function outputOf(isTTY: boolean) {
  let output = '';
  const bar = createProgressBar({ isTTY, write: (text) => Boolean((output += String(text))) });
  for (const fraction of [0, 0.001, 0.5]) bar.show(fraction, 'Digging');
  bar.show(1, 'Done');
  bar.close();
  return output;
}

test('a terminal gets one line, redrawn when it changes', () => {
  expect(outputOf(true).match(/\r|\n|\d+%/g)).toEqual(['\r', '0%', '\r', '50%', '\r', '100%', '\n']);
});

test('a log gets a plain line for each step', () => {
  expect(outputOf(false)).toMatch(/^\[-+\] {3}0% Digging\n\[#+\] 100% Done\n$/);
});
