export type { ChatLine } from '@portalspace/client';
