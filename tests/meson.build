wanted = get_option('tests')
if get_option('fuzz')
  subdir('fuzz')
  subdir_done()
endif
if wanted.auto() and meson.is_subproject()
  subdir_done()
endif
cmocka = dependency('cmocka', required: wanted, include_type: 'system')
python = find_program('python3', required: wanted)
if not cmocka.found() or not python.found()
  subdir_done()
endif

# Sanitizers exit with 1 by default, which is also the status of a stale --check.
test_environment = {
  'ASAN_OPTIONS': 'exitcode=99',
  'UBSAN_OPTIONS': 'exitcode=99:print_stacktrace=1',
  'CMOCKA_MESSAGE_OUTPUT': 'TAP',
  'PYTHONDONTWRITEBYTECODE': '1',
  'TMXCOLLIDER_BUILD': meson.project_build_root(),
  'TMXCOLLIDER_MAPS': meson.project_source_root() / 'maps',
}

# A locale whose decimal point is a comma.
unit_arguments = []
localedef = find_program('localedef', required: false)
if localedef.found() and import('fs').exists('/usr/share/i18n/locales/de_DE')
  custom_target(
    output: 'comma',
    command: [localedef, '-i', 'de_DE', '-f', 'ISO-8859-1', '@OUTPUT@'],
    build_by_default: true,
  )
  unit_arguments += '-DHAVE_COMMA_LOCALE'
endif

zlib = dependency('zlib', include_type: 'system')
unit_tests = {'base': [], 'geometry': [], 'optimal': [], 'chains': [], 'pack': [], 'library': []}
unit_tests += {'polygons': [], 'stages': [], 'callbacks': []}
wrapping = ['-Wl,--wrap=calloc', '-Wl,--wrap=realloc']
if cc.has_multi_link_arguments(wrapping)
  unit_tests += {'memory': wrapping, 'scan': ['-Wl,--wrap=tmxi_scanner_at']}
endif
foreach name, link_arguments : unit_tests
  program = executable(
    'test_' + name,
    'unit' / 'test_' + name + '.c',
    dependencies: [tmxcollider_dep, cmocka, zlib, cc.find_library('m', required: false)],
    c_args: unit_arguments,
    link_args: link_arguments,
  )
  test(name, program, protocol: 'tap', env: test_environment, timeout: 300)
endforeach

if add_languages('cpp', required: wanted, native: false)
  box2d = meson.get_compiler('cpp').find_library(
    'box2d',
    has_headers: 'box2d/box2d.h',
    required: wanted,
  )
  if box2d.found()
    executable(
      'box2d_driver',
      'box2d/v2/accept.cpp',
      'box2d/v2/main.cpp',
      'box2d/v2/move.cpp',
      'box2d/v2/query.cpp',
      'box2d/v2/world.cpp',
      dependencies: [box2d, dependency('libcjson', include_type: 'system')],
      override_options: ['cpp_std=c++17'],
    )
  endif
endif

subdir('engines')
subdir('faults')
if host_machine.system() == 'linux'
  subdir('fuzz')
endif

executable('example', '../docs/example.c', dependencies: tmxcollider_dep)
executable('pack', 'pictures/pack.c', dependencies: tmxcollider_dep)
executable('bench_stages', 'bench/stages.c', dependencies: tmxcollider_dep)
executable('bench_inflate', 'bench/inflate.c', dependencies: zlib)

quick_suites = [
  'art',
  'atlas',
  'preview',
  'corpus',
  'release',
  'games',
  'sample_game',
  'geos',
  'projects',
  'project_file',
  'build',
  'init',
  'stitch',
  'depfile',
  'diagnostics',
  'watch',
  'formats',
  'schemas',
  'random_shapes',
  'placement',
  'choosing',
  'selectors',
  'clearing',
  'random_selectors',
  'marks',
  'inheritance',
  'drawn_objects',
  'materials',
  'objects',
  'orientations',
  'shapes',
  'sharing',
  'seams',
  'one_way_slopes',
  'directions',
  'grid',
  'scenes',
  'importers',
  'records',
  'cracks',
  'update_shapes',
  'designer_work',
  'trace',
  'extension',
  'authoring',
  'screen',
  'tiled',
  'physics',
  'slides',
  'box2d',
  'engines',
  'errors',
  'export',
  'info',
  'install',
  'layers',
  'layout',
  'limits',
  'reading',
  'resolve',
  'settings',
  'structure',
  'update',
  'usage',
  'writing',
  'mishaps',
  'out_of_memory',
  'variants',
]
# Those that need a browser, Wine, more engines or builds of their own.
slow_suites = ['windows', 'loaders', 'threads', 'packages', 'readme', 'pipelines', 'browser']
slow_suites += ['portability', 'merges', 'newest_tiled', 'npm', 'javascript', 'core_in_tiled']
slow_suites += ['godot', 'engine_pages', 'game_projects']
foreach name : slow_suites + quick_suites
  test(
    name,
    python,
    args: [files('command/tap.py'), 'test_' + name],
    suite: name in slow_suites ? 'slow' : 'quick',
    protocol: 'tap',
    env: test_environment,
    depends: tmxcollider,
    timeout: name in slow_suites ? 3000 : 900,
  )
endforeach
