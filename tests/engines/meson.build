# The programs that read collider files in C and C++, and run the loaders. A sample gives them the
# header's types.
if not meson.can_run_host_binaries()
  subdir_done()
endif

sample_header = custom_target(
  input: meson.project_source_root() / 'maps/town.tmx',
  output: 'sample.h',
  command: [tmxcollider, 'export', '-q', '--object-data', '@INPUT@', '-o', '@OUTPUT@'],
)

executable('print_header', 'print_header.c', sample_header)
executable('export_text', 'export_text.c', dependencies: tmxcollider_dep)

# Box2D v3 is in no distribution that we test on, so test_loaders.py compiles that driver itself.
if is_variable('box2d') and box2d.found()
  executable(
    'box2d2_from_header',
    'native/box2d2.cpp',
    sample_header,
    include_directories: include_directories('../../plugin/box2d2'),
    dependencies: [box2d, cc.find_library('dl', required: false)],
    override_options: ['cpp_std=c++11'],
  )
  executable(
    'box2d2_from_library',
    'native/box2d2.cpp',
    cpp_args: '-DTMXCOLLIDER_FROM_LIBRARY',
    include_directories: include_directories('../../plugin/box2d2'),
    dependencies: [box2d, tmxcollider_dep],
    override_options: ['cpp_std=c++20'],
  )
endif
