library_sources += files(
  'config.c',
  'material_keys.c',
  'rules.c',
  'settings.c',
  'settings_json.c',
)
