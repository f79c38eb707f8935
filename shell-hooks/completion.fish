# Completions of alera-titles for fish.
function __alera_titles_complete
    set -l words (commandline -opc)
    set -l partial (commandline -ct)
    set -e words[1]
    command alera-titles complete -- $words "$partial" 2>/dev/null
    if test $status = 2
        __fish_complete_path "$partial"
    end
end
complete -c alera-titles -f -a '(__alera_titles_complete)'
