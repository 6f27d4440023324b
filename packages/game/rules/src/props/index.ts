import { definePlugin, type Player, type PluginContext } from 'portalspace';

/** A page of a long text: up to the last line break that fits, or else the last space, or else as much as fits. */
const PAGE = /[^]{1,2000}$|[^]{1000,2000}\n|[^]{1,2000}\s|[^]{1,2000}/gu;

async function read({ ui }: PluginContext, player: Player, title: string, text: string): Promise<void> {
  const pages = text.match(PAGE) ?? [];
  for (const [index, page] of pages.entries()) {
    const choices = index < pages.length - 1 ? ['Read on', 'Close'] : ['Close'];
    if ((await ui.ask(player, { title, text: page, choices })) !== 'Read on') return;
  }
}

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
        if (text) scope.entities.onUse(prop, (player) => read(scope, player, name, text));
      },
    });
  },
});
