# alera-titles: tells the watcher when an agent starts and ends. Managed file; edits are overwritten.
# Only the program's name is sent, never the command line.
set -l __alera_titles_markers (string split ' ' -- '@PANE_MARKERS@')
if status is-interactive; and string length -q -- $$__alera_titles_markers
    set -g __alera_titles_hook '@HOOK@'
    set -g __alera_titles_agents (string split -n ' ' -- '@AGENT_COMMANDS@')

    function __alera_titles_send -a event payload
        test -x $__alera_titles_hook
        and echo $payload | $__alera_titles_hook $__alera_titles_agent $event $fish_pid
    end

    # Takes a command line, and the payload for a launch. A later command may have to wait for those before it.
    function __alera_titles_inspect -a line payload in_alias
        set -l words
        string sub -l 4000 -- $line | string join ';' | read --tokenize --list words
        set -l expecting program
        set -l runner
        set -l wrappers (string split ' ' -- '@WRAPPERS@')
        set -l runners (string split ' ' -- '@PACKAGE_RUNNERS@')
        set -l valued (string split ' ' -- '@OPTIONS_WITH_VALUE@')
        for word in $words
            if contains -- $word ';' '&' '&&' '|' '||'
                set expecting program
                set runner
                continue
            end
            switch $expecting:$word
                case 'end:*'
                case 'value:*'
                    set expecting program
                case '*:-'{v,V,q} '*:'{cd,pushd,clear}
                    set expecting end
                case '*:-*'
                    contains -- $word $valued; and set expecting value
                case '*=*' '*:'{and,or,begin}
                case '*:fg'
                    set -g __alera_titles_running $__alera_titles_agent
                    set expecting end
                case '*'
                    set -l name (string replace -ra '^.*/|@[^/]*$' '' -- $word)
                    if contains -- "$name" $wrappers $runners; or string match -qr '^\d[\d.]*[smhd]?$' -- "$name"
                        contains -- "$name" $runners; and set runner 1
                        continue
                    end
                    # A package is often named after its program: aider-chat, gemini-cli.
                    if test -n "$runner"; and not contains -- "$name" $__alera_titles_agents
                        set name (string replace -r -- '-.*' '' "$name")
                    end
                    if contains -- "$name" $__alera_titles_agents
                        set -g __alera_titles_agent $name
                        set -g __alera_titles_running 1
                        # A program that is typed bare gets exactly this shell's environment. A later run on the line might not.
                        if test -z "$in_alias"; and test "$words[1]" = "$name"; and not functions -q -- $name
                            and not string match -qr -- '^[;&|]+$' $words
                            set payload '{"plain":true}'
                        end
                        __alera_titles_send launch $payload
                        return 0
                    end
                    # An alias is a function whose description holds its definition.
                    if test -z "$in_alias"; and functions -q -- $word
                        set -l body (functions -Dv -- $word | string replace -rf '^alias [^ =]+[ =]' '')
                        test -n "$body"; and __alera_titles_inspect "$body" $payload 1; and return 0
                    end
                    set expecting end
                    set payload '{"queued":true}'
            end
        end
        return 1
    end

    function __alera_titles_preexec --on-event fish_preexec
        __alera_titles_inspect $argv[1] '{}'
    end

    # The watcher checks the process itself, so the prompt after Ctrl-Z ends nothing.
    function __alera_titles_postexec --on-event fish_postexec
        test -n "$__alera_titles_running"; or return 0
        set -e __alera_titles_running
        __alera_titles_send exit '{}'
    end
end
