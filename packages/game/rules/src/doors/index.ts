import { definePlugin, type Sound, type SpawnedEntity } from 'portalspace';
import { showFloater } from '../common/notices.ts';
import { onToggle } from '../common/using.ts';
import { Channels } from '../switches/api.ts';
import { Doors } from './api.ts';
import { type Door, createDoor } from './door.ts';

const CLOSE_SECONDS = 30;
const RATTLE: Sound = { notes: 'E2 - E2', noteSeconds: 0.05, wave: 'square', volume: 0.2, range: 10 };

export default definePlugin({
  name: 'doors',
  apiVersion: 1,
  optionalDependencies: ['switches'],
  setup(ctx) {
    const channels = ctx.services.find(Channels);
    const doors = new WeakMap<SpawnedEntity, Door>();

    ctx.archetypes.add('door', {
      props: {
        locked: { type: 'boolean', default: false, help: 'Opens only by its channel' },
        closeSeconds: {
          type: 'number',
          min: 0,
          optional: true,
          help: `Shuts by itself after this long; 0 is never. Default ${CLOSE_SECONDS}, or never with a channel`,
        },
        channel: { type: 'text', names: 'channel', open: true, optional: true, help: 'It is open while this is on' },
        startsOpen: {
          type: 'boolean',
          default: false,
          help: 'Works the other way round: its channel shuts it, and it opens again by itself',
        },
      },
      traits: { model: 'bundled:door', plate: false },
      setup(entity, scope) {
        const { locked, channel, startsOpen, closeSeconds = channel ? 0 : CLOSE_SECONDS } = entity.props;
        const door = createDoor(scope, entity, {
          startsOpen,
          resetSeconds: closeSeconds,
          onSwung: (isOpen) => channel && channels?.set(channel, isOpen !== startsOpen),
        });
        doors.set(entity, door);
        if (channel) channels?.watch(scope, channel, (on) => (on === startsOpen ? door.close() : door.open()));
        onToggle(scope, entity, (player) => {
          if (locked) {
            scope.ui.play('everyone', { type: 'sound', at: entity, ...RATTLE });
            showFloater(scope, player, channel ? 'It is worked from somewhere else' : 'Locked');
          } else if (!door.isOpen) door.open();
          else if (!door.close()) showFloater(scope, player, 'It will shut when the doorway is clear');
        });
      },
    });

    function doorOf(entity: SpawnedEntity): Door {
      const door = doors.get(entity);
      if (door) return door;
      throw new TypeError('That entity is not a door.');
    }
    ctx.services.provide(Doors, {
      isOpen: (entity) => doorOf(entity).isOpen,
      open: (entity) => doorOf(entity).open(),
      close: (entity) => void doorOf(entity).close(),
    });
  },
});
