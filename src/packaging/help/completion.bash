# shellcheck shell=bash
# Completion of tmxcollider for bash.

# Sets $flags and $operands for a command, or for none.
_tmxcollider_words() {
    case $1 in
    #@bash-words
    esac
}

# Sets $values for COMMAND:FLAG, if the flag takes one.
_tmxcollider_values() {
    case $1 in
    #@bash-values
    *) return 1 ;;
    esac
}

_tmxcollider() {
    local current=$2 command='' flags='' operands='' values='' has_value='' word i
    for ((i = 1; i < COMP_CWORD; i++)); do
        word=${COMP_WORDS[i]}
        if [[ $has_value ]]; then
            # Bash makes three words of --flag=value.
            [[ $word == = ]] || has_value=''
        elif _tmxcollider_values "$command:$word"; then
            has_value=yes
        elif [[ ! $command && $word != -* ]]; then
            command=$word
        fi
    done
    _tmxcollider_words "$command"
    if [[ ! $has_value ]]; then
        values=$operands
        [[ $current != -* ]] || values=$flags
    fi

    local source=(-W "$values")
    case $values in
    @file | @map) source=(-f) ;;
    @folder) source=(-d) ;;
    esac
    [[ $values != @* ]] || compopt -o filenames 2>/dev/null
    COMPREPLY=()
    while IFS= read -r word; do
        if [[ $values != @map || -d ${word/#\~/$HOME} || $word =~ \.(tmx|tmj|xml|json|world)$ ]]; then
            COMPREPLY+=("$word")
        fi
    done < <(compgen "${source[@]}" -- "$current")
}

complete -F _tmxcollider tmxcollider
