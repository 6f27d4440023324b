export * from '@portalspace/plugins';
