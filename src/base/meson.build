library_sources += files(
  'arena.c',
  'array.c',
  'buffer.c',
  'canvas.c',
  'closest.c',
  'dictionary.c',
  'direction.c',
  'error.c',
  'glob.c',
  'image.c',
  'number.c',
  'path.c',
  'plane.c',
  png.found() ? 'png_file.c' : 'png_missing.c',
  'quote.c',
  'sort.c',
  'table.c',
  'text.c',
  'vfs.c',
  'os/command_line.c',
  'os/file.c',
  'os/folder.c',
  'os/save.c',
  'os/system.c',
  'os/thread.c',
)

# What is for Windows is also within #ifdef, for the linter, which reads every file.
if is_windows
  library_sources += files('os/command_line_windows.c', 'os/disk_windows.c', 'os/system_windows.c')
  library_sources += files('os/wide.c')
elif is_webassembly
  library_sources += files('os/command_line_posix.c', 'os/disk_host.c', 'os/system_host.c')
else
  library_sources += files('os/command_line_posix.c', 'os/disk_posix.c', 'os/system_posix.c')
endif
