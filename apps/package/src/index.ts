export type * from '@portalspace/sdk';
export { defineData, defineEvent, definePlugin, defineService, distance, parseAmounts } from '@portalspace/sdk';
