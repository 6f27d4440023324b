worlds:
  lobby: { type: flat }
  hills: { type: flat }
  arena: { type: flat, instanced: true }
