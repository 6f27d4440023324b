// The bin, answering its parent with its CPU time, or with the bytes that outlive a full collection.
process.on('message', (question) => {
  if (question === 'cpu') {
    const { user, system } = process.cpuUsage();
    return void process.send?.((user + system) / 1e6);
  }
  globalThis.gc?.();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  process.send?.(heapUsed + arrayBuffers);
});
process.on('disconnect', () => process.exit(1));
await import('../../../../bin/portalspace.mjs');
