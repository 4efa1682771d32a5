wrapped = [
  'open64',
  'stat64',
  'read',
  'write',
  'fsync',
  'close',
  'fclose',
  'flock',
  'mkdir',
  'rename',
  'renameat2',
  'unlink',
  'nanosleep',
  'calloc',
  'realloc',
  'tmxi_arena_allocate',
  'tmxi_arena_bytes',
  'tmxi_arena_text',
  'tmxi_arena_take',
  'tmxi_array_grow',
  'tmxi_module_find',
  'opendir',
  'pthread_create',
  'xmlCreatePushParserCtxt',
  'xmlBufferCreateSize',
  'pcre2_compile_8',
  'pcre2_match_data_create_8',
  'pcre2_match_context_create_8',
  'pcre2_match_8',
  'inflateInit2_',
  'inflate',
  'ZSTD_createDStream',
  'png_create_write_struct',
  'png_create_info_struct',
]
wrap_arguments = []
foreach name : wrapped
  wrap_arguments += '-Wl,--wrap=' + name
endforeach

# The names above are those of the GNU C library. Link-time optimisation would pass them by.
if cc.has_function('gnu_get_libc_version') and not get_option('b_lto')
  executable(
    'faulty',
    'allocations.c',
    'calls.c',
    'faults.c',
    'geos.c',
    c_args: (zstd.found() ? ['-DHAVE_ZSTD'] : []) + (png.found() ? ['-DHAVE_PNG'] : []),
    link_whole: command_library,
    link_args: wrap_arguments,
    dependencies: [tmxcollider_dep, library_dependencies],
  )
endif
