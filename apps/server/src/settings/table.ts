import { isDatabaseUrl } from '@portalspace/store/address';
import type { z } from 'zod';
import { faceSettings } from './face.ts';
import { brokerAddresses, networks, oneOf, onOff, text, webAddress, wholeNumber } from './values.ts';

export interface Setting {
  /** What the flag's value is called. A switch has none. In the file, a `dir` or a `file` is relative to the file. */
  value?: string;
  /** Values that are taken as they are, and not as a path. */
  names?: readonly string[];
  help: string;
  /** A refusal does not repeat its value. */
  secret?: boolean;
  schema: z.ZodType;
}

/** Every setting. `logLevel` is the flag `--log-level`, the variable `PORTALSPACE_LOG_LEVEL` and the key `log-level`. */
export const settingsTable = {
  port: {
    value: 'number',
    help: 'the port to listen on; 0 picks a free one',
    schema: wholeNumber(0, 65535).default(8080),
  },
  host: {
    value: 'address',
    help: 'the address to listen on; 0.0.0.0 lets other machines in',
    schema: text.default('127.0.0.1'),
  },
  url: {
    value: 'address',
    help: 'the address that players open, for the printed links',
    schema: webAddress.optional(),
  },
  data: { value: 'dir', help: 'where the server keeps its files', schema: text.default('./data') },
  database: {
    value: 'url',
    help: 'keep the saves in PostgreSQL, such as postgres://user:password@host/name',
    secret: true,
    schema: text
      .refine(
        isDatabaseUrl,
        'must be a URL such as postgres://user:password@host/name, with any @, / or # in the password percent-encoded',
      )
      .optional(),
  },
  plugins: { value: 'dir', help: 'the folder of plugins', schema: text.default('./plugins') },
  dats: { value: 'dir', help: 'serve these dats instead of the bundled world', schema: text.optional() },
  invite: {
    value: 'code',
    help: 'let in only those who have this code',
    secret: true,
    schema: text
      .max(128, 'must be at most 128 characters')
      .refine((code) => !/^(true|false|yes|no)$/i.test(code), 'must be a secret code, not a yes or no')
      .optional(),
  },
  public: { help: 'let anyone in, even with --dats', schema: onOff },
  spawn: { value: 'place', help: 'where new players start', schema: text.optional() },
  record: { value: 'file', help: 'log everything that enters the simulation, for `replay`', schema: text.optional() },
  bare: { help: 'leave out the built-in plugins', schema: onOff },
  avatarUploads: { help: 'let players upload a VRM file as their avatar', schema: onOff },
  trustProxy: {
    value: 'addresses',
    help: 'believe X-Forwarded-For from these proxies, such as loopback or 10.0.0.0/8',
    schema: networks.optional(),
  },
  maxConnections: {
    value: 'number',
    help: 'how many players and spectators may be connected',
    schema: wholeNumber(1, 100_000).default(10_000),
  },
  maxConnectionsPerAddress: {
    value: 'number',
    help: 'how many of them may share an address (default: 256, and any number from a local one)',
    schema: wholeNumber(1, 100_000).optional(),
  },
  edges: {
    value: 'number',
    help: 'how many processes hold the sockets; 0 keeps everything in one (default: as the load needs)',
    schema: wholeNumber(0, 64).optional(),
  },
  metricsToken: {
    value: 'token',
    help: 'open /metrics to requests that carry this bearer token',
    secret: true,
    schema: text.regex(/^[!-~]*$/, 'must be ASCII with no spaces').optional(),
  },
  nats: {
    value: 'url',
    help: 'with --database, be a node of the cluster that talks through this broker: nats://USER:PASSWORD@HOST',
    secret: true,
    schema: brokerAddresses.optional(),
  },
  nodeName: {
    value: 'name',
    help: "what the cluster's logs and admin page call this node (default: its host name and port)",
    schema: text.max(64, 'must be at most 64 characters').optional(),
  },
  release: {
    value: 'number',
    help: "raise it with a cluster's files or version, and this node replaces those that have a lower one",
    schema: wholeNumber(0, Number.MAX_SAFE_INTEGER).default(0),
  },
  logLevel: {
    value: 'level',
    help: 'log this and worse: debug, info, warn or error',
    schema: oneOf(['debug', 'info', 'warn', 'error']).default('info'),
  },
  ...faceSettings,
} satisfies Record<string, Setting>;

/** The settings that make a game what it is, and travel in its cart. The others are its host's. */
export const GAME_SETTINGS = ['dats', 'spawn', 'bare', ...Object.keys(faceSettings)];
