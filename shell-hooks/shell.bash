# shellcheck shell=bash disable=SC2016,SC2128,SC2178,SC2179
# alera-titles: tells the watcher when an agent starts and ends. Managed file; edits are overwritten.
# Only the program's name is sent, never the command line. Works from bash 3.2 on.
__alera_titles_in_pane() {
  local name markers='@PANE_MARKERS@' IFS=' '
  for name in $markers; do [[ -z ${!name-} ]] || return 0; done
  return 1
}
[[ $- == *i* ]] && __alera_titles_in_pane || return 0

__alera_titles_hook='@HOOK@'
__alera_titles_agents='@AGENT_COMMANDS@'

# In a substitution, the hook is no job of its own and cannot take the terminal from a half-started pipeline.
__alera_titles_send() {
  [[ ! -x $__alera_titles_hook ]] || : "$("$__alera_titles_hook" "$__alera_titles_agent" "$1" $$ <<<"$2")"
}

# Takes one simple command, the payload for its launch, and any later commands that go unreported. Fails if it starts no agent.
__alera_titles_inspect() {
  local rest="${1:0:1000} " word runner=
  local wrappers='@WRAPPERS@' runners='@PACKAGE_RUNNERS@' valued='@OPTIONS_WITH_VALUE@'
  while [[ -n $rest ]]; do
    word=${rest%% *}
    case $word in
      *=\"*) rest=${rest#*\"*\"} ;;
      *=\'*) rest=${rest#*\'*\'} ;;
      *=\$\(*) rest=${rest#*\)} ;;
    esac
    rest=${rest#* }
    case $word in
      -v | -V) return 1 ;;
      -*) [[ " $valued " != *" $word "* ]] || rest=${rest#* } ;;
      '' | *=* | [0-9] | [0-9]*[0-9smhd]) ;;
      fg)
        __alera_titles_running=${__alera_titles_agent-}
        return 1
        ;;
      *)
        word=${word##*/}
        word=${word//[\\\"\']/}
        word=${word%@*}
        [[ " $wrappers " != *" $word "* ]] || continue
        if [[ " $runners " == *" $word "* ]]; then
          runner=1
          continue
        fi
        # A package is often named after its program: aider-chat, gemini-cli.
        [[ -z $runner || " $__alera_titles_agents " == *" $word "* ]] || word=${word%%-*}
        [[ -n $word && " $__alera_titles_agents " == *" $word "* ]] || return 1
        __alera_titles_agent=$word __alera_titles_running=1
        # A program that is typed bare gets exactly this shell's environment. A later run on the line might not.
        if [[ $2 == '{}' && "$1 " == "$word "* && -z ${3-} ]] && ! declare -F "$word" >/dev/null; then
          set -- "$1" '{"plain":true}'
        fi
        __alera_titles_send launch "$2"
        return 0
        ;;
    esac
  done
  return 1
}

__alera_titles_debug() {
  local status=$?
  __alera_titles_inspect "$BASH_COMMAND" '{}' || :
  return $status
}

# bash-preexec passes the whole line as typed, so a later command may have to wait for those before it.
__alera_titles_preexec() {
  local line=${1:0:1000} command word payload='{}'
  line="${line//[&|$'\n']/;};"
  while [[ -n $line ]]; do
    command=${line%%;*} line=${line#*;}
    command=${command#"${command%%[! ]*}"}
    word=${command%% *}
    [[ -z $word || ${BASH_VERSINFO[0]} -lt 4 ]] || command=${BASH_ALIASES[$word]-$word}${command#"$word"}
    __alera_titles_inspect "$command" "$payload" "$line" && break
    case $word in '' | cd | pushd | clear) ;; *) payload='{"queued":true}' ;; esac
  done
  return 0
}

# The watcher checks the process itself, so the prompt after Ctrl-Z ends nothing.
__alera_titles_precmd() {
  local status=$?
  if [[ -n ${__alera_titles_running-} ]]; then
    __alera_titles_running=
    __alera_titles_send exit '{}'
  fi
  return $status
}

# Runs at the first prompt, once everyone else has set their trap, which it gets as `trap -p` prints it.
# What must happen outside any function is left in __alera_titles_then.
__alera_titles_arm() {
  local previous
  __alera_titles_then=
  if [[ -n ${bash_preexec_imported-}${__bp_imported-} ]]; then
    __alera_titles_join_preexec
  elif [[ ${#FUNCNAME[@]} -gt 1 ]]; then
    # A theme has moved our entry into a function of its own, where traps are hidden.
    __alera_titles_join_prompt
  else
    __alera_titles_at_prompt='__alera_titles_precmd && :'
    [[ -z $__alera_titles_has_arrays ]] || __alera_titles_at_prompt+=' || :'
    [[ $1 != *__alera_titles_debug* ]] || return 0
    eval "previous=($1)"
    if [[ -n ${previous[2]-} ]]; then
      # The earlier trap still gets `$?` and `$_`, and alone decides the status of the whole.
      __alera_titles_trap='__alera_titles_debug "$_" && : "$_"'$'\n'${previous[2]}
    else
      # Old versions lose PIPESTATUS to any command in a trap, so for an ordinary command none runs.
      __alera_titles_trap="case \$BASH_COMMAND in fg*|*${__alera_titles_agents// /*|*}*)"
      __alera_titles_trap+=' __alera_titles_debug "$_" || : "$_" ;; esac'
    fi
    __alera_titles_then='trap -- "$__alera_titles_trap" DEBUG'
  fi
}

__alera_titles_join_preexec() {
  local index
  __alera_titles_at_prompt=
  [[ ${preexec_functions[*]-} == *__alera_titles_* ]] ||
    preexec_functions+=(__alera_titles_preexec) precmd_functions+=(__alera_titles_precmd)
  # bash-preexec takes whatever runs after its own last entry for the user's command.
  for index in "${!PROMPT_COMMAND[@]}"; do
    [[ ${PROMPT_COMMAND[index]} != "$__alera_titles_entry" ]] ||
      PROMPT_COMMAND[index]='' __alera_titles_then='__bp_preexec_interactive_mode=on'
  done
}

__alera_titles_join_prompt() {
  [[ ${PROMPT_COMMAND[*]-} != *"$__alera_titles_entry"* ]] || return 0
  PROMPT_COMMAND=${PROMPT_COMMAND-}
  if [[ -n $__alera_titles_has_arrays && ${PROMPT_COMMAND@a} != x ]]; then
    # An element of its own, since other hooks wrap or replace the first. An array cannot be exported, though.
    PROMPT_COMMAND+=("$__alera_titles_entry")
  else
    # `$?` passes on to the next line, but must not fire an ERR trap again.
    PROMPT_COMMAND=${PROMPT_COMMAND:+$PROMPT_COMMAND$'\n'}"$__alera_titles_entry && :"
  fi
}

__alera_titles_has_arrays=
((BASH_VERSINFO[0] * 100 + BASH_VERSINFO[1] < 501)) || __alera_titles_has_arrays=1
# Through a variable, the entry is harmless in a shell that inherits PROMPT_COMMAND without this file.
__alera_titles_entry='eval "${__alera_titles_at_prompt-}"'
# Reading the trap takes a fork. A recent bash fails to print to a closed output, which shows whether there is one.
__alera_titles_at_prompt='if [[ -n $__alera_titles_has_arrays ]] && trap -p DEBUG >&- 2>&-
  then __alera_titles_arm ""; else __alera_titles_arm "$(trap -p DEBUG)"; fi; eval "$__alera_titles_then"'
if [[ -n ${bash_preexec_imported-}${__bp_imported-} ]]; then
  __alera_titles_join_preexec
else
  __alera_titles_join_prompt
fi
