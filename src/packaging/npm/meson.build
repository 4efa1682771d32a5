# The core of the npm package: as WebAssembly, and as plain JavaScript for Tiled.
libraries = geos.get_variable(pkgconfig: 'prefix') / 'lib'
parts = [
  static_library('calls', 'library_calls.c', include_directories: '../..'),
  command_library,
  libtmxcollider,
]
foreach outputs : [['core.mjs', 'core.wasm'], ['plain.js']]
  custom_target(
    input: parts,
    output: outputs,
    command: [files('link'), '@OUTPUT0@', libraries, '@INPUT@'],
    depend_files: 'imports.js',
    build_by_default: true,
  )
endforeach
