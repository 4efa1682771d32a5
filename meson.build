project(
  'tmxcollider',
  'c',
  version: '0.2.0',
  license: 'MIT',
  meson_version: '>=0.61',
  default_options: ['c_std=c11', 'warning_level=3', 'buildtype=release', 'b_ndebug=if-release'],
)

cc = meson.get_compiler('c')
add_project_arguments(
  '-D_XOPEN_SOURCE=700',
  cc.get_supported_arguments(
    # A fused multiply and add rounds differently, and output must be the same on every machine.
    '-ffp-contract=off',
    '-Wconversion',
    '-Wformat-security',
    '-Wmissing-prototypes',
    '-Wshadow',
    '-Wstrict-prototypes',
    '-Wvla',
    '-Wno-missing-field-initializers',
    '-Wno-overlength-strings',
  ),
  language: 'c',
)

if host_machine.system() == 'darwin'
  add_project_arguments('-D_DARWIN_C_SOURCE', language: 'c')
endif

is_webassembly = host_machine.system() == 'emscripten'
is_windows = host_machine.system() == 'windows'
if is_windows
  # Microsoft's printf lacks C99's formats, and rounds otherwise.
  add_project_arguments('-D__USE_MINGW_ANSI_STDIO=1', '-D_WIN32_WINNT=0x0601', language: 'c')
  # MinGW's own isfinite() sets it off.
  add_project_arguments('-Wno-float-conversion', language: 'c')
endif

# A game that has this as a subproject does not install it with itself.
installs = not meson.is_subproject()

subdir('plugin')
subdir('src')
subdir('tests')
