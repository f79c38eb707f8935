#compdef alera-titles
# Completions of alera-titles for zsh: source this after compinit, or save it as _alera-titles in $fpath.
_alera-titles() {
  local listing tab=$'\t'
  local -a candidates
  listing=$(command alera-titles complete -- "${(@Q)words[2,CURRENT]}" 2>/dev/null)
  if (($? == 2)); then
    _files
    return
  fi
  candidates=(${(f)listing})
  candidates=(${${${candidates//:/\\:}%$tab}/$tab/:})
  _describe alera-titles candidates
}
if [[ ${zsh_eval_context[-1]} == loadautofunc ]]; then
  _alera-titles "$@"
else
  compdef _alera-titles alera-titles
fi
