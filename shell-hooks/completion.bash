# Completions of alera-titles for bash.
_alera_titles_complete() {
  local listing word format=%q
  COMPREPLY=()
  listing=$(command alera-titles complete -- "${COMP_WORDS[@]:1:COMP_CWORD}" 2>/dev/null)
  if [ $? = 2 ]; then
    compopt -o filenames 2>/dev/null && format=%s
    listing=$(compgen -f -- "${COMP_WORDS[COMP_CWORD]}")
  fi
  while IFS=$'\t' read -r word _; do
    [ -n "$word" ] || continue
    # shellcheck disable=SC2059
    printf -v word "$format" "$word"
    COMPREPLY+=("$word")
  done <<<"$listing"
}
complete -F _alera_titles_complete alera-titles
