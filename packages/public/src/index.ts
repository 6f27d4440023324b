export { API_VERSION } from '@portalspace/sdk';
