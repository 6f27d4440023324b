// An edge process. It holds the sockets that its server hands it, and ends when that server does.
import { Socket, type SocketConstructorOpts } from 'node:net';
import { performance } from 'node:perf_hooks';
import { WebSocket } from 'ws';
import { type ClientLink, ClientSocket, HEARTBEAT_MS, SOCKET_OPTIONS } from '../client-socket.ts';
import { WriteScheduler } from '../frame-writer.ts';
import { EdgeEnd } from '../stream/edge-end.ts';
import type { SocketTraffic } from '../traffic.ts';
import { createPipeChannel } from './pipe-channel.ts';
import { CHANNEL_FD, type Offer, type Report, REPORT_PERIOD_MS } from './reports.ts';

/** A TCP connection that nothing in this process reads yet. */
interface Handle {
  close(): void;
}

/** An edge's ticks are only the sockets' part of a server's, so it pairs frames sooner. */
const PAIRING_LOAD = 1 / 8;
/** Time for the last goodbyes to be answered. */
const EXIT_WAIT_MS = SOCKET_OPTIONS.closeTimeout + 500;

const sockets = new Set<ClientSocket>();
const refusals = new Map<string, Report['refusals'][number]>();
const traffic: SocketTraffic = {
  socketBytesSent: 0,
  socketBytesReceived: 0,
  refuse: (code, address, message) => refusals.set(code, [code, address, message, (refusals.get(code)?.[3] ?? 0) + 1]),
};
const writes = new WriteScheduler(() => performance.now(), PAIRING_LOAD);
const pipe = new Socket({ fd: CHANNEL_FD });
const edge = new EdgeEnd(createPipeChannel(pipe), { error: (fields) => console.error(fields) }, (work) =>
  writes.during(work),
);

/** ws has no public way to take up a socket whose handshake is done. This is what its own server does. */
function resumeWebSocket(stream: Socket): WebSocket {
  const socket = new WebSocket(null as never, undefined, { ...SOCKET_OPTIONS, autoPong: true });
  const inner = socket as unknown as { setSocket(stream: Socket, head: Buffer, options: object): void };
  inner.setSocket(stream, Buffer.alloc(0), { ...SOCKET_OPTIONS, allowSynchronousEvents: true });
  return socket;
}

/** The server goes on using the socket until it sends something through the seat. */
function takeOffer({ address }: Offer, handle: Handle): void {
  let stream: Socket | undefined;
  let socket: ClientSocket | undefined;

  function takeUp(): ClientSocket {
    stream = new Socket({ handle, readable: true, writable: true, allowHalfOpen: true } as SocketConstructorOpts);
    const taken: ClientSocket = new ClientSocket(
      resumeWebSocket(stream),
      { stream, writes, address, traffic },
      {
        end: seat.end,
        receive(message) {
          if (message.type === 'hello') taken.close('flooding', 'Too many hello messages.');
          else if (message.type !== 'entered') seat.receive(message);
        },
      },
    );
    sockets.add(taken);
    stream.on('close', () => sockets.delete(taken));
    return taken;
  }

  const link: ClientLink = {
    send: (messages) => (socket ??= takeUp()).send(messages),
    cross: (arrival) => socket!.cross(arrival),
    close: (code, message) => socket!.close(code, message),
  };
  const seat = edge.seat(undefined, link, () => (stream ? stream.destroy() : handle.close()));
}

let before = { ticks: 0, cpuSeconds: 0, loop: performance.eventLoopUtilization() };

function report(): void {
  const { user, system } = process.cpuUsage();
  const now = { ticks: edge.ticks, cpuSeconds: (user + system) / 1e6, loop: performance.eventLoopUtilization() };
  const news: Report = {
    bytesSent: traffic.socketBytesSent,
    bytesReceived: traffic.socketBytesReceived,
    refusals: [...refusals.values()],
    ticks: now.ticks - before.ticks,
    cpuSeconds: now.cpuSeconds - before.cpuSeconds,
    load: performance.eventLoopUtilization(now.loop, before.loop).utilization,
  };
  before = now;
  traffic.socketBytesSent = traffic.socketBytesReceived = 0;
  refusals.clear();
  // With a callback, a server that has gone is no error.
  process.send!(news, () => undefined);
}

const exitSoon = (): unknown => setTimeout(() => process.exit(), EXIT_WAIT_MS).unref();

process.on('message', (offer: Offer, handle) => takeOffer(offer, handle as Handle));
process.channel?.unref();
pipe.on('close', exitSoon);
// A terminal or a service manager signals the server too, which has goodbyes to send through here.
process.on('SIGINT', exitSoon).on('SIGTERM', exitSoon);
setInterval(() => sockets.forEach((socket) => socket.beat()), HEARTBEAT_MS).unref();
setInterval(report, REPORT_PERIOD_MS).unref();
report();
