#compdef tmxcollider

local -a actions flags
local maps='*:map:_files -g "*.(tmx|tmj|xml|json|world)(-.)"'

actions=(
    #@zsh-commands
)

if (( CURRENT == 2 )) && [[ $PREFIX != -* ]]; then
    _describe command actions
    return
fi

case $words[2] in
    #@zsh-flags
esac

if (( CURRENT > 2 )); then
    shift words
    (( CURRENT-- ))
fi
_arguments -S $flags
