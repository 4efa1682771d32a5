library_sources += files(
    'detect.c', 'extract.c', 'extractor.c', 'filters.c', 'hints.c', 'inherit.c', 'layout.c',
    'left_out.c', 'limits.c', 'marks.c', 'materials.c', 'objects.c', 'paint.c', 'property_stack.c',
    'sources.c', 'stitch.c', 'tessellate.c', 'tile_collider.c', 'tile_shapes.c', 'world_grid.c', )
