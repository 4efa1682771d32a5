library_sources += files(
  'generated.c',
  'match.c',
  'ownership.c',
  'plan.c',
  'plan_json.c',
  'references.c',
  'splice.c',
  'splice_edit.c',
  'splice_json.c',
  'splice_xml.c',
  'stored.c',
  'targets.c',
)
