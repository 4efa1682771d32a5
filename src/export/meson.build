library_sources += files(
  'colliders.c',
  'format_c.c',
  'format_csv.c',
  'format_json.c',
  'format_labels.c',
  'format_lua.c',
  'formats.c',
)
