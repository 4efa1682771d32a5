# Another project sees the public header, and none of the inner ones.
meson.override_dependency(
  'tmxcollider',
  declare_dependency(link_with: libtmxcollider, include_directories: 'include'),
)
if meson.can_run_host_binaries()
  meson.override_find_program('tmxcollider', tmxcollider)
endif

if not installs
  subdir_done()
endif

install_headers('../tmxcollider.h')

if not is_windows
  exports = '-Wl,--version-script=' + meson.current_source_dir() / 'exports.map'
  shared_library(
    'tmxcollider',
    link_whole: libtmxcollider,
    dependencies: library_dependencies,
    link_args: host_machine.system() == 'darwin' ? '-Wl,-exported_symbol,_tmxc_*' : exports,
    link_depends: 'exports.map',
    version: meson.project_version(),
    soversion: '0',
    install: true,
  )
endif

import('pkgconfig').generate(
  name: 'tmxcollider',
  description: 'Turns the walls of a Tiled map into Box2D shapes',
  libraries: ['-L${libdir}', '-ltmxcollider'],
  libraries_private: library_dependencies,
)

top = meson.project_source_root()
data_folder = get_option('datadir') / 'tmxcollider'
manual_folder = get_option('datadir') / 'doc/tmxcollider'
install_data(top / 'LICENSE', install_dir: manual_folder)
install_subdir(
  top / 'docs',
  install_dir: manual_folder,
  strip_directory: true,
  exclude_directories: 'schemas',
)
install_subdir(top / 'docs/schemas', install_dir: data_folder)
install_subdir(top / 'plugin/tiled', install_dir: data_folder)
foreach engine : ['arcade', 'box2d2', 'box2d3', 'love', 'matter', 'planck', 'python', 'rapier']
  install_subdir(top / 'plugin' / engine, install_dir: data_folder / 'loaders')
endforeach

if meson.can_run_host_binaries()
  subdir('help')
else
  message('The man page and the completions are left out: making them needs a native build.')
endif
