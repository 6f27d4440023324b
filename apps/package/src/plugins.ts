export * from '@portalspace/rules';
