library_sources += files(
  'api.c',
  'atlas.c',
  'export.c',
  'map.c',
  'merge.c',
  'pack.c',
  'pipeline.c',
  'preview.c',
  'project_file.c',
  'report.c',
  'settings.c',
  'update.c',
)
