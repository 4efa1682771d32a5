fill = executable(
  'fill',
  'fill.c',
  'flags.c',
  'man.c',
  'shells.c',
  link_with: command_library,
  dependencies: tmxcollider_dep,
)

man_template = configure_file(
  input: 'tmxcollider.1.in',
  output: 'tmxcollider.1.template',
  configuration: {
    'DATA': get_option('prefix') / data_folder,
    'MANUAL': get_option('prefix') / manual_folder,
  },
)

share = get_option('datadir')
foreach name, job : {
  'tmxcollider.1': [man_template, get_option('mandir') / 'man1'],
  'tmxcollider': ['completion.bash', share / 'bash-completion/completions'],
  '_tmxcollider': ['completion.zsh', share / 'zsh/site-functions'],
  'tmxcollider.fish': ['completion.fish', share / 'fish/vendor_completions.d'],
}
  custom_target(
    'help_' + name,
    input: job[0],
    output: name,
    command: [fill, '@INPUT@'],
    capture: true,
    install: true,
    install_dir: job[1],
  )
endforeach
