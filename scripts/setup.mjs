import { bootstrap } from './bootstrap.mjs';

// pnpm runs `prepare` at the end of every install, and bootstrapping there would recurse.
const calledByInstall =
  process.argv.includes('--prepare') &&
  (process.env.PORTALSPACE_BOOTSTRAPPING === '1' || process.env.npm_config_user_agent?.startsWith('pnpm/'));

if (!calledByInstall) await bootstrap();
