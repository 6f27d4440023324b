// @ts-nocheck
// Runs in the page before its own scripts, and watches it from outside: through WebGL, animation frames and workers' messages.
(() => {
  const gl = WebGL2RenderingContext.prototype;
  const probe = { frames: [], bufferBytes: 0, jobs: { open: 0, changedMs: 0 } };
  let frame = { drawCalls: 0, triangles: 0, scriptMs: 0 };
  let startedMs = 0;

  function wrap(owner, name, before) {
    const original = owner[name];
    owner[name] = function (...args) {
      before.call(this, args);
      return original.apply(this, args);
    };
  }

  // Where a call has its count of vertices, and of instances.
  const draws = { drawArrays: [2], drawElements: [1], drawArraysInstanced: [2, 3], drawElementsInstanced: [1, 4] };
  for (const [name, [count, instances]] of Object.entries(draws)) {
    wrap(gl, name, (args) => {
      frame.drawCalls++;
      frame.triangles += (args[count] / 3) * (instances ? args[instances] : 1);
      // Passed on with nothing to draw, it costs the page the same, and software rendering can keep up.
      args[count] = 0;
    });
  }

  wrap(globalThis, 'requestAnimationFrame', (args) => {
    const [callback] = args;
    args[0] = (nowMs) => {
      startedMs = performance.now();
      callback(nowMs);
    };
  });
  // The page ends each frame with a flush.
  wrap(gl, 'flush', () => {
    frame.scriptMs = performance.now() - startedMs;
    if (frame.drawCalls > 0 && probe.frames.length < 1000) probe.frames.push(frame);
    frame = { drawCalls: 0, triangles: 0, scriptMs: 0 };
  });

  const bound = new Map();
  const sizes = new WeakMap();
  function resize(buffer, bytes) {
    probe.bufferBytes += bytes - (sizes.get(buffer) ?? 0);
    sizes.set(buffer, bytes);
  }
  wrap(gl, 'bindBuffer', ([target, buffer]) => bound.set(target, buffer));
  wrap(gl, 'bufferData', ([target, data]) => bound.get(target) && resize(bound.get(target), data.byteLength ?? data));
  wrap(gl, 'deleteBuffer', ([buffer]) => resize(buffer, 0));

  // A worker answers each message once.
  const workers = new WeakSet();
  const countJob = (change) => (probe.jobs = { open: probe.jobs.open + change, changedMs: performance.now() });
  wrap(Worker.prototype, 'postMessage', function () {
    if (!workers.has(this)) this.addEventListener('message', () => countJob(-1));
    workers.add(this);
    countJob(1);
  });

  globalThis.probe = probe;
})();
