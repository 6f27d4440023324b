title: Crown Race

# Newcomers start in the first world. The types are flat, level, heightmap, adt, island and dats.
worlds:
  field: { type: flat }
