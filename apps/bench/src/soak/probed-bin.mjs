// The bin, answering each message from its parent with the bytes that outlive a full collection.
process.on('message', () => {
  globalThis.gc?.();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  process.send?.(heapUsed + arrayBuffers);
});
process.on('disconnect', () => process.exit(1));
await import('../../../../bin/portalspace.mjs');
