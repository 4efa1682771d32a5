library_sources += files(
  'config.c',
  'material_keys.c',
  'project_file.c',
  'rules.c',
  'selector.c',
  'settings.c',
  'settings_json.c',
)
