zstd = dependency('libzstd', required: get_option('zstd'), include_type: 'system')
png = dependency('libpng', version: '>=1.6', required: get_option('png'), include_type: 'system')
# Only its header is used.
stb = dependency('stb', include_type: 'system').partial_dependency(compile_args: true, includes: true)
library_dependencies = [
  dependency('libxml-2.0', include_type: 'system'),
  dependency('libcjson', version: '>=1.7.13', include_type: 'system'),
  dependency('libpcre2-8', include_type: 'system'),
  dependency('libutf8proc', include_type: 'system'),
  dependency('zlib', include_type: 'system'),
  zstd,
  png,
]
if not is_webassembly
  library_dependencies += [dependency('threads'), cc.find_library('m', required: false)]
endif

library_arguments = ['-DTMXI_VERSION="@0@"'.format(meson.project_version())]
if zstd.found()
  library_arguments += '-DTMXI_HAVE_ZSTD'
endif

geos = dependency('geos', version: '>=3.10', required: get_option('geos'), include_type: 'system')
geos_header = geos.partial_dependency(compile_args: true, includes: true)
clip_sources = files('geometry/polygon/clip_missing.c')
if geos.found()
  geos_folder = geos.get_variable(pkgconfig: 'libdir', default_value: '')
  library_arguments += '-DTMXI_GEOS_FOLDER="@0@"'.format(geos_folder)
  if is_windows or is_webassembly
    clip_sources = files('packaging/libraries/linked_geos.c', 'geometry/polygon/clip.c')
    library_dependencies += geos
  else
    # It is loaded when a map first needs it, so only its header is used here.
    clip_sources = files('base/os/module.c', 'geometry/polygon/clip.c')
    library_dependencies += cc.find_library('dl', required: false)
  endif
endif

library_sources = []
foreach folder : [
  'base',
  'geometry',
  'tiled',
  'settings',
  'extract',
  'export',
  'update',
  'report',
  'render',
  'api',
  'cli',
]
  subdir(folder)
endforeach

libtmxcollider = static_library(
  'tmxcollider',
  library_sources,
  clip_sources,
  c_args: library_arguments,
  dependencies: [library_dependencies, geos_header, stb],
  install: installs,
)

tmxcollider_dep = declare_dependency(
  link_with: libtmxcollider,
  include_directories: include_directories('.'),
)

# The generator of the man page links the command's tables too.
command_library = static_library(
  'command',
  command_sources,
  configure_file(
    input: 'cli/extension_files.h.in',
    output: 'extension_files.h',
    configuration: {'FILES': extension_rows},
  ),
)

if is_webassembly
  subdir('packaging/npm')
  subdir_done()
endif

tmxcollider = executable(
  'tmxcollider',
  link_whole: command_library,
  dependencies: tmxcollider_dep,
  install: installs,
)

subdir('packaging')
