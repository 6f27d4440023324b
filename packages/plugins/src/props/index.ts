import { definePlugin } from 'portalspace';
import { showText } from '../common/notices.ts';

/** Furniture and signs. */
export default definePlugin({
  name: 'props',
  apiVersion: 1,
  setup(ctx) {
    ctx.archetypes.add('prop', {
      props: {
        solid: { type: 'boolean', default: true, help: "Blocks the way with its model's shape" },
        text: { type: 'text', optional: true, help: 'Shown to whoever uses it' },
      },
      traits: { model: 'bundled:signpost', plate: false },
      setup(prop, scope) {
        const { solid, text } = prop.props;
        const { traits, name } = prop;
        prop.set({
          solid: traits.solid ?? (solid && !traits.hidden),
          prompt: traits.prompt ?? (text ? `Read ${name}`.trim() : undefined),
        });
        if (text) scope.entities.onUse(prop, (player) => showText(scope, player, name, text));
      },
    });
  },
});
