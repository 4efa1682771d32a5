library_sources += files(
  'api.c',
  'build.c',
  'job.c',
  'map.c',
  'pack.c',
  'settings.c',
  'update.c',
  'world.c',
  'write.c',
)
