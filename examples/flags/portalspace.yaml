title: Flag Wars
welcome: Take their flag, and guard your own. Send this link to your friends, and meet on the golden square.
logo: logo.svg
colors: { accent: '#f2c14e', background: '#14233a' }
font: sans-serif

worlds:
  lobby: { type: level, file: maps/lobby.glb, sea: -1.6, time: '15:30' }
  arena: { type: level, file: maps/arena.glb, sea: -1.6, time: '11:00', instanced: true }

plugin-settings:
  flags: { captures: 3, minutes: 5 }
