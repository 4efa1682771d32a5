# The extension's files, as the rows of a C table. The main script is last, because a running Tiled
# loads it as soon as it is installed.
extension_rows = ''
foreach name : [
  'lib/actions.mjs',
  'lib/areas.mjs',
  'lib/ask.mjs',
  'lib/assets.mjs',
  'lib/core.mjs',
  'lib/core-host.mjs',
  'lib/diagnostics.mjs',
  'lib/export.mjs',
  'lib/files.mjs',
  'lib/following.mjs',
  'lib/generate.mjs',
  'lib/jump.mjs',
  'lib/layer-choice.mjs',
  'lib/layers.mjs',
  'lib/marks.mjs',
  'lib/materials.mjs',
  'lib/messages.mjs',
  'lib/on-save.mjs',
  'lib/plan.mjs',
  'lib/program.mjs',
  'lib/project.mjs',
  'lib/renames.mjs',
  'lib/settings.mjs',
  'lib/settings-form.mjs',
  'lib/snapshot.mjs',
  'lib/system.mjs',
  'lib/tile-shapes.mjs',
  'lib/tiles.mjs',
  'lib/undo.mjs',
  'tmxcollider.mjs',
]
  text = import('fs').read('tiled' / name)
  foreach plain : ['\\', '"', '?']
    text = text.replace(plain, '\\' + plain)
  endforeach
  extension_rows += '{"' + name + '",\n"' + text.replace('\n', '\\n"\n"') + '"},\n'
endforeach
