# Bash completion for dyndraw. Commands and options come from its --help, so they cannot go stale.

_dyndraw() {
    local program=${1/#\~/$HOME} word=$2 previous=$3 commands command='' each
    commands=$("$program" --help 2>/dev/null | sed -n 's/^  dyndraw \([a-z][a-z-]*\).*/\1/p')
    for each in $commands; do
        [[ " ${COMP_WORDS[*]:1:COMP_CWORD-1} " == *" $each "* ]] && command=$each
    done

    # With nothing to offer, bash offers file names.
    COMPREPLY=()
    case $previous in
    --background)
        mapfile -t COMPREPLY < <(compgen -W none -- "$word")
        compopt +o default 2>/dev/null
        ;;
    --theme)
        mapfile -t COMPREPLY < <(compgen -W 'light dark auto' -- "$word")
        compopt +o default 2>/dev/null
        ;;
    --width | --scale | --size | --padding | --frame | --ui-scale)
        compopt +o default 2>/dev/null
        ;;
    *)
        if [[ $word == -* ]]; then
            mapfile -t COMPREPLY < <(compgen -W "$("$program" ${command:+"$command"} --help |
                sed -n 's/^  \(-., \)\{0,1\}\(--[a-z-]*\).*/\2/p')" -- "$word")
        elif ((COMP_CWORD == 1)); then
            compopt -o filenames 2>/dev/null
            mapfile -t COMPREPLY < <(compgen -W "$commands" -- "$word"; compgen -f -- "$word")
        fi
        ;;
    esac
    return 0
}

complete -o default -F _dyndraw dyndraw
