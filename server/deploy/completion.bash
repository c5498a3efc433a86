# Bash completion for pacmates, pacmates-server and pacmates-maze.
# shellcheck shell=bash

_pacmates_offer() {
    mapfile -t -O "${#COMPREPLY[@]}" COMPREPLY < <(compgen "$@" -- "$word")
}

_pacmates_offer_paths() {
    compopt -o filenames 2>/dev/null
    _pacmates_offer "$1"
}

_pacmates_offer_mazes() {
    _pacmates_offer -W "$* $(pacmates-maze list 2>/dev/null | cut -d' ' -f1)"
    _pacmates_offer_paths -f
}

# Fails if the word is not the value of a flag.
_pacmates_offer_value() {
    case $1 in
    --algo) _pacmates_offer -W 'dfs dijkstra astar' ;;
    --mode) _pacmates_offer -W 'classic journey rush daily teamwork' ;;
    --moves) _pacmates_offer -W '4 8' ;;
    --graphics) _pacmates_offer -W 'auto pixels cells kitty sixel' ;;
    --sound) _pacmates_offer -W 'on off' ;;
    --listen) _pacmates_offer -W 'any localhost' ;;
    --maze) _pacmates_offer_mazes tour random ;;
    --data | --mazes) _pacmates_offer_paths -d ;;
    --key-file | --queries | --record) _pacmates_offer_paths -f ;;
    --legend | --from | --to | --size | --seed | --lives | --trial | --port | --max-* | --name | --room) ;;
    --for | --with | --stage | --on | --advertise | --proxy) ;;
    *) return 1 ;;
    esac
}

_pacmates_flags() {
    local playing='--name --ascii --graphics --sound --record --room --unlisted'
    local seated='--with --mode --stage --maze --legend'
    local serving="$seated --seed --lives --data"
    case $1 in
    pacmates/solo) echo "$playing $serving" ;;
    pacmates/) echo "$playing $serving --listen --port --public --key-file --internet --advertise --no-ssh" ;;
    pacmates/host) echo "$(_pacmates_flags pacmates/) --on" ;;
    pacmates/join) echo "$playing $seated --key-file" ;;
    pacmates/watch) echo "$playing --key-file" ;;
    pacmates/replay) echo --ascii --graphics --sound ;;
    pacmates/rooms | pacmates/status) echo --json --key-file ;;
    pacmates/scores) echo --json --key-file --data --mode ;;
    pacmates-server/)
        echo --listen --port --data --key-file --public --maze --mazes --legend --seed --lives \
            --lockstep --ticks --mode --difficulty --bots \
            --max-clients --max-rooms --max-per-ip --attached --private --read-only --announce --internet \
            --invite --trial --advertise --proxy --no-ssh
        ;;
    pacmates-server/admin) echo --data --json --for ;;
    pacmates-maze/check) echo --legend --json ;;
    pacmates-maze/show) echo --legend ;;
    pacmates-maze/edit) echo --legend --ascii ;;
    pacmates-maze/generate) echo --size --seed ;;
    pacmates-maze/solve)
        echo --algo --moves --wrap --open-doors --from --to --queries --json --animate --tree \
            --legend --race --shut-gates --dead-ends --ascii --trace
        ;;
    esac
}

_pacmates() {
    local program=${1##*/} word=$2 previous=$3 commands='' operands=() i
    COMPREPLY=()
    [[ $previous != = ]] || previous=${COMP_WORDS[COMP_CWORD - 2]} # bash splits --flag=value
    _pacmates_offer_value "$previous" && return

    case $program in
    pacmates) commands='solo host join watch replay rooms scores status' ;;
    pacmates-server) ((COMP_CWORD > 1)) && [[ ${COMP_WORDS[1]} != admin ]] || commands='admin' ;;
    pacmates-maze) commands='edit check solve generate show list' ;;
    esac
    # A flag's value is no operand, nor is the rest of a word that bash has split at = or :.
    # The subshell drops the offers that the test makes.
    for ((i = 1; i < COMP_CWORD; i++)); do
        [[ ${COMP_WORDS[i]} == -?* || ${COMP_WORDS[i]} == [=:]* || ${COMP_WORDS[i - 1]} == [=:]* ]] ||
            (_pacmates_offer_value "${COMP_WORDS[i - 1]}") || operands+=("${COMP_WORDS[i]}")
    done
    local command=${operands[0]-}

    if [[ $word != -* && ${operands[*]} == 'admin backup' ]]; then
        _pacmates_offer_paths -d
        return
    fi
    if [[ $word == -* || -z $commands || ${#operands[@]} -gt 1 ]]; then
        _pacmates_offer -W "$(_pacmates_flags "$program/$command") --help --version"
        return
    fi
    case $command in
    '') _pacmates_offer -W "$commands" ;;
    admin) _pacmates_offer -W 'who say mute unmute ban unban close forget new-key backup metrics' ;;
    replay) _pacmates_offer_paths -f ;;
    edit | check | solve | show) _pacmates_offer_mazes ;;
    join | watch | rooms | scores | status) _pacmates_offer -A hostname ;;
    esac
}

complete -F _pacmates pacmates pacmates-server pacmates-maze
