# Every build compiles the targets, so that the linters see them; one with -Dfuzz links them.
fuzz_dependencies = [tmxcollider_dep, library_dependencies]
fuzz_targets = {'map': [], 'tileset': [], 'settings': [], 'project': []}
if zstd.found()
  fuzz_targets += {'cells': 'reference.c'}
endif
fuzz_shared = static_library(
  'fuzz',
  'journey.c',
  'promises.c',
  'scratch.c',
  dependencies: fuzz_dependencies,
)
foreach name, more : fuzz_targets
  own = static_library('fuzz_' + name, name + '.c', more, dependencies: fuzz_dependencies)
  if get_option('fuzz')
    executable(
      name,
      link_whole: [own, fuzz_shared],
      link_with: command_library,
      dependencies: fuzz_dependencies,
      link_args: ['-fsanitize=fuzzer', '-Wl,--wrap=stat64,--wrap=open64,--wrap=opendir'],
    )
  endif
endforeach
