library_sources += files(
  'choices.c',
  'layers.c',
  'map.c',
  'settings.c',
  'traced_tiles.c',
)
