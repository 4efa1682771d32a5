library_sources += files(
  'arena.c',
  'array.c',
  'buffer.c',
  'error.c',
  'file.c',
  'folder.c',
  'image.c',
  'number.c',
  'path.c',
  'plane.c',
  'quote.c',
  'save.c',
  'sort.c',
  'system.c',
  'table.c',
  'terminal.c',
  'text.c',
  'thread.c',
)

# What is for Windows is also within #ifdef, for the linter, which reads every file.
if is_windows
  library_sources += files('command_line_windows.c', 'disk_windows.c', 'system_windows.c', 'wide.c')
else
  library_sources += files('command_line_posix.c', 'disk_posix.c', 'system_posix.c')
endif
