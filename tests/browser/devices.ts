// Fingers, a gamepad and ears for a headless browser.
import { setTimeout as sleep } from 'node:timers/promises';

/** A finger that lifts sooner after it has moved makes a fling, and the browser takes the next tap only to stop that. */
const REST_MS = 150;

/** Real touch events, several at once. Offsets are CSS pixels. */
export async function fingersOn(page) {
  const devtools = await page.context().newCDPSession(page);
  let touchPoints = [];
  const send = (type) => devtools.send('Input.dispatchTouchEvent', { type, touchPoints });
  return {
    /** Puts another finger down, at an offset from the element's middle. */
    async press(selector, [right, down] = [0, 0]) {
      const { x, y, width, height } = await page.locator(selector).boundingBox();
      touchPoints.push({ id: touchPoints.length, x: x + width / 2 + right, y: y + height / 2 + down });
      await send('touchStart');
    },
    /** Moves the last finger, and brings it to rest. */
    async drag([right, down]) {
      touchPoints.at(-1).x += right;
      touchPoints.at(-1).y += down;
      await send('touchMove');
      await sleep(REST_MS);
    },
    async lift() {
      touchPoints = [];
      await send('touchEnd');
    },
  };
}

/** Runs in the page. `pad({ tap, axes })` resolves once the page has read a button going down and up, or the axes. */
export function fakeGamepad() {
  const pad = {
    mapping: 'standard',
    axes: [0, 0, 0, 0],
    buttons: Array.from({ length: 17 }, () => ({ pressed: false })),
  };
  let onRead;
  navigator.getGamepads = () => (onRead?.(), [null, pad]);
  const read = () => new Promise((resolve) => (onRead = resolve));
  window.pad = async ({ tap, axes = pad.axes }) => {
    dispatchEvent(new Event('gamepadconnected'));
    pad.axes = axes;
    await read();
    for (const pressed of tap === undefined ? [] : [true, false]) {
      pad.buttons[tap].pressed = pressed;
      await read();
    }
  };
}

/** Runs in the page, and lists in `sounds` what it sends to the speakers. */
export function recordSounds() {
  const { start } = AudioBufferSourceNode.prototype;
  window.sounds = [];
  AudioBufferSourceNode.prototype.start = function (...args) {
    const { context, loop, buffer } = this;
    const audible = buffer.getChannelData(0).some((sample) => sample > 0.02);
    if (context instanceof AudioContext) window.sounds.push({ loop, seconds: +buffer.duration.toFixed(2), audible });
    start.apply(this, args);
  };
}

/** A .wav file of 8-bit samples at 8 kHz. */
export function toneWav(seconds) {
  const samples = Buffer.from(Array.from({ length: 8000 * seconds }, (_, i) => 128 + 100 * Math.sin(i / 3)));
  const words = (...values) => Buffer.from(Uint32Array.from(values).buffer);
  const format = words(16, 0x10001, 8000, 8000, 0x80001);
  const parts = ['RIFF', words(36 + samples.length), 'WAVEfmt ', format, 'data', words(samples.length), samples];
  return Buffer.concat(parts.map((part) => Buffer.from(part)));
}

/** As a browser whose user or administrator has turned it off: a canvas gives no such context. */
export const turnOffWebGl = (page) =>
  page.addInitScript(() => {
    const { getContext } = HTMLCanvasElement.prototype;
    HTMLCanvasElement.prototype.getContext = function (kind, ...given) {
      return kind.startsWith('webgl') ? null : getContext.call(this, kind, ...given);
    };
  });
