zstd = dependency('libzstd', required: get_option('zstd'), include_type: 'system')
library_dependencies = [
  dependency('libxml-2.0', include_type: 'system'),
  dependency('libcjson', version: '>=1.7.13', include_type: 'system'),
  dependency('zlib', include_type: 'system'),
  zstd,
  cc.find_library('m', required: false),
]

library_arguments = ['-DTMXI_VERSION="@0@"'.format(meson.project_version())]
if zstd.found()
  library_arguments += '-DTMXI_HAVE_ZSTD'
endif

libtmxcollider = static_library(
  'tmxcollider',
  files(
    'api/api.c',
    'api/build.c',
    'api/map.c',
    'api/settings.c',
    'api/update.c',
    'api/write.c',
    'base/arena.c',
    'base/array.c',
    'base/buffer.c',
    'base/error.c',
    'base/file.c',
    'base/number.c',
    'base/path.c',
    'base/quote.c',
    'base/save.c',
    'base/sort.c',
    'base/system.c',
    'base/table.c',
    'base/text.c',
    'geometry/grid.c',
    'geometry/label.c',
    'geometry/merge.c',
    'geometry/sheet.c',
    'output/colliders.c',
    'output/format_json.c',
    'output/formats.c',
    'output/match.c',
    'output/plan.c',
    'output/plan_json.c',
    'output/report_map.c',
    'output/report_settings.c',
    'solid/config.c',
    'solid/generated.c',
    'solid/paint.c',
    'solid/settings.c',
    'solid/settings_json.c',
    'solid/sources.c',
    'solid/store.c',
    'tiled/cells.c',
    'tiled/cells_base64.c',
    'tiled/cells_numbers.c',
    'tiled/encoding.c',
    'tiled/fields.c',
    'tiled/identify.c',
    'tiled/json.c',
    'tiled/map.c',
    'tiled/project.c',
    'tiled/read.c',
    'tiled/read_json.c',
    'tiled/read_xml.c',
    'tiled/references.c',
    'tiled/source.c',
    'tiled/splice.c',
    'tiled/splice_json.c',
    'tiled/splice_xml.c',
    'tiled/tilesets.c',
    'tiled/unpack.c',
    'tiled/xml.c',
  ),
  c_args: library_arguments,
  dependencies: library_dependencies,
)

tmxcollider_dep = declare_dependency(
  link_with: libtmxcollider,
  include_directories: include_directories('.'),
)

tmxcollider = executable(
  'tmxcollider',
  files(
    'cli/arguments.c',
    'cli/commands.c',
    'cli/help.c',
    'cli/install.c',
    'cli/main.c',
    'cli/messages.c',
    'cli/targets.c',
  ),
  configure_file(
    input: 'cli/extension_files.h.in',
    output: 'extension_files.h',
    configuration: {'FILES': extension_rows},
  ),
  dependencies: tmxcollider_dep,
  install: true,
)
