import { connect } from 'node:net';

export type Send = (message: Uint8Array) => void;

const MASK = [0x5a, 0x13, 0xc7, 0x9e];
/** Every socket reads into this, since each read is dealt with before the next. */
const readBuffer = Buffer.alloc(256 * 1024);

function maskedFrame(message: Uint8Array): Buffer {
  if (message.length > 125) throw new RangeError('A bot sends only short messages.');
  const frame = Buffer.allocUnsafe(6 + message.length);
  frame[0] = 0x82;
  frame[1] = 0x80 | message.length;
  for (let i = 0; i < 4; i++) frame[2 + i] = MASK[i];
  for (let i = 0; i < message.length; i++) frame[6 + i] = message[i] ^ MASK[i & 3];
  return frame;
}

/** Calls back with each whole binary message, and returns the offset of what is left. */
function readFrames(bytes: Buffer, onMessage: (message: Buffer) => void): number {
  let at = 0;
  while (at + 2 <= bytes.length) {
    const short = bytes[at + 1];
    const start = at + (short < 126 ? 2 : short === 126 ? 4 : 10);
    if (start > bytes.length) break;
    const end = start + (short < 126 ? short : short === 126 ? bytes.readUInt16BE(at + 2) : bytes.readUInt32BE(at + 6));
    if (end > bytes.length) break;
    if ((bytes[at] & 15) === 2) onMessage(bytes.subarray(start, end));
    at = end;
  }
  return at;
}

/** A WebSocket client on loopback that costs far less than ws, so that one core can drive a thousand on time. */
export function openLightSocket(
  port: number,
  path: string,
  onMessage: (message: Buffer, send: Send) => void,
): Promise<Send> {
  return new Promise((resolve) => {
    let rest = Buffer.alloc(0);
    let upgraded = false;
    const send: Send = (message) => void socket.write(maskedFrame(message));

    function onRead(length: number): boolean {
      let bytes =
        rest.length > 0 ? Buffer.concat([rest, readBuffer.subarray(0, length)]) : readBuffer.subarray(0, length);
      const headEnd = upgraded ? -1 : bytes.indexOf('\r\n\r\n');
      if (headEnd >= 0) {
        if (!bytes.toString('latin1').startsWith('HTTP/1.1 101'))
          throw new Error(`A bot was refused: ${bytes.toString()}`);
        upgraded = true;
        bytes = bytes.subarray(headEnd + 4);
        resolve(send);
      }
      const used = upgraded ? readFrames(bytes, (message) => onMessage(message, send)) : 0;
      if (used < bytes.length || rest.length > 0) rest = Buffer.from(bytes.subarray(used));
      return true;
    }

    const socket = connect({
      host: '127.0.0.1',
      port,
      noDelay: true,
      onread: { buffer: readBuffer, callback: onRead },
    });
    socket.on('end', () => socket.destroy(new Error('The server closed a connection, so the run is void.')));
    const headers = [
      `Host: 127.0.0.1:${port}`,
      'Upgrade: websocket',
      'Connection: Upgrade',
      'Sec-WebSocket-Version: 13',
      `Sec-WebSocket-Key: ${Buffer.alloc(16, 1).toString('base64')}`,
    ];
    socket.write(`GET ${path} HTTP/1.1\r\n${headers.join('\r\n')}\r\n\r\n`);
  });
}
