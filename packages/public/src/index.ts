export type * from '@portalspace/sdk';
export { defineData, defineEvent, definePlugin, defineService, distance } from '@portalspace/sdk';
