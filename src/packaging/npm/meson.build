# The core of the npm package: as WebAssembly, and as plain JavaScript for Tiled.
libraries = geos.get_variable(pkgconfig: 'prefix') / 'lib'
parts = [
  static_library('calls', 'library_calls.c', include_directories: '../..'),
  command_library,
  libtmxcollider,
]
simd = static_library('simd', 'simd_strings.c', c_args: ['-msimd128', '-fno-builtin'])
foreach variant : [[['core.mjs', 'core.wasm'], [simd]], [['plain.js'], []]]
  custom_target(
    input: variant[1] + parts,
    output: variant[0],
    command: [files('link'), '@OUTPUT0@', libraries, '@INPUT@'],
    depend_files: 'imports.js',
    build_by_default: true,
  )
endforeach
