library_sources += files('api.c', 'atlas.c', 'export.c', 'map.c', 'merge.c', 'pack.c', 'pipeline.c',
                         'preview.c', 'report.c', 'settings.c', 'stitch.c', 'update.c', )
