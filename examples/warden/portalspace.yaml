title: The Warden
welcome: Take the crown from the altar, and carry it out of the gate. The hedges hide you from the Warden.
colors: { accent: '#9fe8ff', background: '#1c1830' }

worlds:
  yard: { type: level, file: maps/yard.glb, time: '18:20', fog: 120 }
