#!/bin/sh
# The entry point for TPM. It builds the checkout when that is new or has changed, then sets up this tmux server.
cd "$(dirname "$0")" || exit

tell() {
  tmux display-message -d 15000 "alera-titles: $(printf %s "$1" | sed 's/[#%]/&&/g')"
}

# A pid can be in use again, so a process is known by its pid and start time together.
identity_of() {
  started=$(cut -d ' ' -f 22 "/proc/$1/stat" || LC_ALL=C TZ=UTC ps -p "$1" -o lstart=) && echo "$1" "$started"
}

# An npm package is built already, but TPM only clones and pulls.
build_if_needed() {
  [ -f scripts/prepare.js ] || return 0
  commit=$(git rev-parse HEAD)
  [ -f dist/commit ] && [ "$(cat dist/commit)" = "$commit" ] && return
  # A config reload during the build must not start a second one.
  read -r builder _ <.building && [ "$(identity_of "$builder")" = "$(cat .building)" ] && exit
  # This runs in a background subshell, where $$ would be the pid of its parent.
  sh -c 'echo $PPID' >.building
  identity=$(identity_of "$(cat .building)") && echo "$identity" >.building
  # The build tools are removed afterwards, unless a developer had installed them.
  [ -d node_modules ] || fetched=node_modules
  node scripts/prepare.js >build.log 2>&1 && echo "$commit" >dist/commit
  built=$?
  rm -rf .building ${fetched:+"$fetched"}
  return $built
}

main() {
  # shellcheck disable=SC3067 # Every sh that we run on has -O.
  if [ "$(id -u)" = 0 ] && [ ! -O "$HOME" ] && [ "$HOME" != ~root ]; then
    tell "not started, as root would leave files in $HOME that lock its owner out"
    return
  fi
  launcher=$HOME/.local/share/alera-titles/launcher
  [ -f "$launcher" ] || launcher=${XDG_DATA_HOME-}/alera-titles/launcher
  # tmux may have started without the PATH of a version manager.
  if ! command -v node && [ -f "$launcher" ]; then
    PATH=$(eval "$(grep '^node=' "$launcher")" && dirname "${node-}"):$PATH
  fi
  if ! command -v node; then
    tell 'Node.js 20.19 or later must be on the PATH'
  elif ! build_if_needed; then
    tell "the build failed; see $PWD/build.log"
  else
    node bin/alera-titles.js watch --daemon --on-demand --attach
    [ -d "${launcher%/*}/installed" ] || tell "to finish, run $PWD/bin/alera-titles.js setup"
  fi
}

# TPM waits for each plugin, and any output would cover a pane.
main </dev/null >/dev/null 2>&1 &
