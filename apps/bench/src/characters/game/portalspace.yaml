worlds:
  field: { type: flat }
