// The bin, as a child of dev.ts. It stops when their channel closes, so it cannot outlive its parent, however that ends.
process.once('disconnect', () => process.emit('SIGTERM', 'SIGTERM') || process.exit(0));
process.channel?.unref();
await import('../bin/portalspace.mjs');
