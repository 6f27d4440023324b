title: Faults
worlds:
  market: { type: flat }
  harbour: { type: flat }
  hills: { type: flat }
  arena: { type: flat, instanced: true }
