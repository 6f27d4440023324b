title: Forklift Shift
welcome: Put every crate on a pad of its colour. Work alone, or send this link to your crew.
colors: { accent: '#f2b826', background: '#1d2633' }
font: sans-serif

worlds:
  yard: { type: flat, time: '10:30' }
