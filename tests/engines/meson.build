# The programs that read collider files in C and C++, and run the loaders. A sample gives them the
# header's types.
if not meson.can_run_host_binaries()
  subdir_done()
endif

sample_header = custom_target(
  input: meson.project_source_root() / 'maps/town.tmx',
  output: 'sample.h',
  command: [tmxcollider, 'export', '-q', '@INPUT@', '-o', '@OUTPUT@'],
)

executable('print_header', 'print_header.c', sample_header)
executable('export_text', 'export_text.c', dependencies: tmxcollider_dep)
