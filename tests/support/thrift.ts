/**
 * Runs in each page, before its own scripts. Software rendering would take all of the machine for frames that no test
 * looks at. So frames come slowly, and what is aimed at the canvas is drawn only while `drawing` is on.
 */
export function drawThriftily() {
  const gl = WebGL2RenderingContext.prototype;
  const offscreen = new WeakSet();
  let drawing = false;
  let shown = 0;
  let onFrame: (() => void) | undefined;

  const wrap = (name, wrapper) => {
    const original = gl[name];
    gl[name] = function (...given) {
      return wrapper(this, given, () => original.apply(this, given));
    };
  };
  for (const name of ['clear', 'drawArrays', 'drawElements', 'drawArraysInstanced', 'drawElementsInstanced'])
    wrap(name, (context, _, call) => (drawing || offscreen.has(context)) && call());
  wrap('bindFramebuffer', (context, [, target], call) => (offscreen[target ? 'add' : 'delete'](context), call()));
  // The page ends each frame with one.
  wrap('fenceSync', (_, __, call) => (onFrame?.(), call()));

  const { postMessage } = Worker.prototype;
  Worker.prototype.postMessage = function (message, ...rest) {
    if (message?.m === 'draw' && !drawing) {
      const [whole, ...others] = message.a;
      const steps = whole.steps.filter(({ map }) => map === 'still');
      message = { ...message, a: [{ ...whole, steps, width: 4, height: 4 }, ...others] };
    }
    postMessage.call(this, message, ...rest);
  };
  // The rasteriser shows a frame after it has been described, so the next to show may be from before.
  const { putImageData } = CanvasRenderingContext2D.prototype;
  CanvasRenderingContext2D.prototype.putImageData = function (...given) {
    putImageData.apply(this, given);
    if (this.canvas.parentNode === document.body && given[1] === 0 && ++shown >= 2) onFrame?.();
  };

  const waitMs = () => (document.documentElement.dataset.state === 'loading' ? 40 : 120);
  window.requestAnimationFrame = (draw) => window.setTimeout(() => draw(performance.now()), waitMs());
  window.cancelAnimationFrame = (id) => clearTimeout(id);
  /** Resolves after the next frame. */
  window.setDrawing = (on) => {
    drawing = on;
    shown = 0;
    return on ? new Promise<void>((resolve) => (onFrame = resolve)) : undefined;
  };
}
