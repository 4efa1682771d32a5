library_sources += files(
  'api.c',
  'atlas.c',
  'build.c',
  'job.c',
  'map.c',
  'pack.c',
  'preview.c',
  'settings.c',
  'update.c',
  'world.c',
  'write.c',
)
