# Completion of tmxcollider for fish.
complete -c tmxcollider -f
#@fish
