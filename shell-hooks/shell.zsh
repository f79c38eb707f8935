# alera-titles: tells the watcher when an agent starts and ends. Managed file; edits are overwritten.
# Only the program's name is sent, never the command line.
[[ -o interactive ]] && () {
  emulate -L zsh
  local name markers='@PANE_MARKERS@'
  for name in ${(s: :)markers}; do [[ -z ${(P)name} ]] || return 0; done
  return 1
} || return 0

typeset -g __alera_titles_hook='@HOOK@'
typeset -g __alera_titles_agents='@AGENT_COMMANDS@'
typeset -g __alera_titles_agent __alera_titles_running

__alera_titles_send() {
  [[ ! -x $__alera_titles_hook ]] || "$__alera_titles_hook" "$__alera_titles_agent" "$1" $$ <<<"$2"
}

# The third argument is the whole line with its aliases expanded. A later command may have to wait for those before it.
__alera_titles_preexec() {
  emulate -L zsh
  local line=${3[1,4000]} word expecting=program runner= payload='{}'
  local wrappers='@WRAPPERS@' runners='@PACKAGE_RUNNERS@' valued='@OPTIONS_WITH_VALUE@'
  local -a agents
  agents=(${=__alera_titles_agents})
  for word in ${(z)line}; do
    case $expecting:$word in
      *:(\;|\&|\&\&|\||\|\||\|\&)) expecting=program runner= ;;
      end:*) ;;
      value:*) expecting=program ;;
      *:-[vV]) expecting=end ;;
      *:-*) [[ " $valued " != *" $word "* ]] || expecting=value ;;
      *:(*=*|[0-9]|[0-9]*[0-9smhd]|\(|\{|noglob|nocorrect)) ;;
      *:(cd|pushd|clear)) expecting=end ;;
      *:fg) __alera_titles_running=$__alera_titles_agent expecting=end ;;
      *)
        word=${${${(Q)word}:t}%@*}
        [[ " $wrappers " != *" $word "* ]] || continue
        if [[ " $runners " == *" $word "* ]]; then
          runner=1
          continue
        fi
        # A package is often named after its program: aider-chat, gemini-cli.
        [[ -z $runner ]] || (( ${agents[(Ie)$word]} )) || word=${word%%-*}
        if (( ${agents[(Ie)$word]} )); then
          __alera_titles_agent=$word __alera_titles_running=1
          # A program that is typed bare gets exactly this shell's environment. A later run on the line might not.
          [[ "$line " != "$word "* || -n ${(M)${(z)3}:#[\;\&\|]*} ]] || (( ${+functions[$word]} )) || payload='{"plain":true}'
          __alera_titles_send launch $payload
          break
        fi
        expecting=end payload='{"queued":true}'
        ;;
    esac
  done
  return 0
}

# The watcher checks the process itself, so the prompt after Ctrl-Z ends nothing.
__alera_titles_precmd() {
  [[ -n $__alera_titles_running ]] || return 0
  __alera_titles_running=
  __alera_titles_send exit '{}'
  return 0
}

() {
  emulate -L zsh
  typeset -ga preexec_functions precmd_functions
  preexec_functions=(${preexec_functions:#__alera_titles_preexec} __alera_titles_preexec)
  precmd_functions=(${precmd_functions:#__alera_titles_precmd} __alera_titles_precmd)
}
