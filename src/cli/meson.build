command_sources = files(
  'arguments.c',
  'commands.c',
  'help.c',
  'install.c',
  'main.c',
  'messages.c',
  'targets.c',
)
