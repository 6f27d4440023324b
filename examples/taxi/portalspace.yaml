title: Taxi Rush
welcome: Pick up a fare, follow the arrows and beat the clock. Each fare in a chain pays double. Send this link to your rivals.
logo: logo.svg
colors: { accent: '#ffc61a', background: '#1b2030' }
font: sans-serif

worlds:
  terra: { type: planet, seed: 7, time: '16:00' }

plugin-settings:
  taxi: { pace: 6 }
  traffic: { cars: 14, people: 30 }
