library_sources += files(
  'cell_rows.c',
  'colliders.c',
  'format_c.c',
  'format_csv.c',
  'format_grid.c',
  'format_json.c',
  'format_labels.c',
  'format_lua.c',
  'format_record.c',
  'formats.c',
  'objects.c',
)
