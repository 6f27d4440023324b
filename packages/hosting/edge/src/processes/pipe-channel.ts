import type { Duplex } from 'node:stream';
import type { Channel } from '../stream/channel.ts';

/** A message's length, and then 1 if it is of the stream lane. */
const HEADER_BYTES = 5;

/** A channel over a pipe between two processes. Node's own IPC would hold messages up behind each socket that it passes. */
export function createPipeChannel(pipe: Duplex): Channel {
  pipe.on('error', () => pipe.destroy());
  return {
    send(bytes, lane) {
      if (!pipe.writable) return;
      const header = Buffer.allocUnsafe(HEADER_BYTES);
      header.writeUInt32BE(bytes.length);
      header[4] = lane === 'stream' ? 1 : 0;
      if (pipe.writableCorked === 0) {
        pipe.cork();
        process.nextTick(() => pipe.uncork());
      }
      pipe.write(header);
      pipe.write(bytes);
    },
    listen(listener) {
      let chunks: Buffer[] = [];
      let held = 0;
      let needed = HEADER_BYTES;
      pipe.on('close', () => listener.closed());
      pipe.on('data', (chunk: Buffer) => {
        chunks.push(chunk);
        if ((held += chunk.length) < needed) return;
        let rest = chunks.length === 1 ? chunk : Buffer.concat(chunks);
        for (;;) {
          needed = HEADER_BYTES + (rest.length < HEADER_BYTES ? 0 : rest.readUInt32BE());
          if (rest.length < needed) break;
          listener.message(rest.subarray(HEADER_BYTES, needed), rest[4] === 1 ? 'stream' : 'reliable');
          rest = rest.subarray(needed);
        }
        held = rest.length;
        chunks = held > 0 ? [rest] : [];
      });
    },
    close: () => void pipe.end(),
  };
}
