# shellcheck shell=bash disable=SC2016,SC2128,SC2178,SC2179
# alera-titles: tells the watcher when an agent starts and ends. Managed file; edits are overwritten.
# Only the program's name is sent, never the command line. Works from bash 3.2 on.
[[ $- == *i* && -n ${TMUX-}${WEZTERM_PANE-} ]] || return 0

__alera_titles_hook='@HOOK@'
__alera_titles_agents='@AGENT_COMMANDS@'

# In a substitution, the hook is no job of its own and cannot take the terminal from a half-started pipeline.
__alera_titles_send() {
  [[ ! -x $__alera_titles_hook ]] || : "$("$__alera_titles_hook" "$__alera_titles_agent" "$1" $$ <<<"$2")"
}

# Takes one simple command, and the payload for its launch. Fails if it starts no agent.
__alera_titles_inspect() {
  local rest="${1:0:1000} " word runner=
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
      --from | --with | --python | --package | -u | -n) rest=${rest#* } ;;
      '' | -* | *=*) ;;
      env | command | exec | time | nice | caffeinate | python | python3 | uv | poetry | pnpm | run | tool) ;;
      npx | bunx | uvx | pipx | dlx) runner=1 ;;
      fg)
        __alera_titles_running=${__alera_titles_agent-}
        return 1
        ;;
      *)
        word=${word##*/}
        word=${word//[\\\"\']/}
        word=${word%@*}
        # A package is often named after its program: aider-chat, gemini-cli.
        [[ -z $runner || " $__alera_titles_agents " == *" $word "* ]] || word=${word%%-*}
        [[ -n $word && " $__alera_titles_agents " == *" $word "* ]] || return 1
        __alera_titles_agent=$word __alera_titles_running=1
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
    __alera_titles_inspect "$command" "$payload" && break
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
# Succeeds if it has left a new trap in __alera_titles_trap.
__alera_titles_arm() {
  local index previous
  if [[ -n ${bash_preexec_imported-}${__bp_imported-} ]]; then
    [[ ${preexec_functions[*]-} == *__alera_titles_* ]] ||
      preexec_functions+=(__alera_titles_preexec) precmd_functions+=(__alera_titles_precmd)
    # It takes whatever follows its own last entry for the user's command.
    for index in "${!PROMPT_COMMAND[@]}"; do
      [[ ${PROMPT_COMMAND[index]} != "$__alera_titles_entry" ]] || PROMPT_COMMAND[index]=
    done
    __alera_titles_at_prompt=
    return 1
  fi
  # A theme has moved our entry into a function of its own, where traps are hidden.
  if [[ ${#FUNCNAME[@]} -gt 1 ]]; then
    __alera_titles_join
    return 1
  fi
  __alera_titles_at_prompt=__alera_titles_precmd
  [[ $1 != *__alera_titles_debug* ]] || return 1
  eval "previous=($1)"
  # Either way `$_` stays. An earlier trap also gets `$?`, and alone decides the trap's own status.
  if [[ -n ${previous[2]-} ]]; then
    __alera_titles_trap='__alera_titles_debug "$_" && : "$_"'$'\n'${previous[2]}
  else
    __alera_titles_trap='__alera_titles_debug "$_" || : "$_"'
  fi
}

__alera_titles_join() {
  [[ ${PROMPT_COMMAND[*]-} != *"$__alera_titles_entry"* ]] || return 0
  if ((BASH_VERSINFO[0] * 100 + BASH_VERSINFO[1] >= 501)); then
    # An element of its own, since other hooks wrap or replace the first.
    PROMPT_COMMAND=${PROMPT_COMMAND-}
    PROMPT_COMMAND+=("$__alera_titles_entry")
  else
    PROMPT_COMMAND=${PROMPT_COMMAND:+$PROMPT_COMMAND$'\n'}$__alera_titles_entry
  fi
}

# Through a variable, the entry is harmless in a shell that inherits PROMPT_COMMAND without this file.
__alera_titles_entry='eval "${__alera_titles_at_prompt-}" && :'
__alera_titles_at_prompt='! __alera_titles_arm "$(trap -p DEBUG)" || trap -- "$__alera_titles_trap" DEBUG'
if [[ -n ${bash_preexec_imported-}${__bp_imported-} ]]; then
  __alera_titles_arm '' || :
else
  __alera_titles_join
fi
