import { definePlugin } from 'portalspace';
import { addJumpPad } from './jump-pad.ts';
import { addLadder } from './ladder.ts';
import { addPlatform } from './platform.ts';

/** Ways of getting about: jump pads, moving platforms and ladders. */
export default definePlugin({
  name: 'platforms',
  apiVersion: 1,
  optionalDependencies: ['switches'],
  setup(ctx) {
    addJumpPad(ctx);
    addPlatform(ctx);
    addLadder(ctx);
  },
});
