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
  'os/file.c',
  'os/folder.c',
  'os/save.c',
  'os/system.c',
  'os/thread.c',
)

# What is for Windows is also within #ifdef, for the linter, which reads every file.
foreach name : ['command_line', 'disk', 'system']
  library_sources += files('os' / name + (is_windows ? '_windows.c' : '_posix.c'))
endforeach
if is_windows
  library_sources += files('os/wide.c')
endif
