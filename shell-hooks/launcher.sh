#!/bin/sh
# Runs alera-titles for hooks and key bindings, whatever their PATH. Managed file; edits are overwritten.
node='@NODE@'
package='@PACKAGE@'
spare='@SPARE@'

# shellcheck disable=SC3067 # Every sh that we run on has -O.
if [ ! -O "$0" ]; then
  echo "alera-titles: $0 belongs to another user, and would leave files that lock them out; run it without sudo" >&2
  exit 1
fi

# The caller's variables may be those of one project, so the ones from the time of the install replace them.
export HOME='@HOME@'
export XDG_CONFIG_HOME='@CONFIG_HOME@'
export XDG_STATE_HOME='@STATE_HOME@'
export XDG_DATA_HOME='@DATA_HOME@'
unset NODE_OPTIONS NODE_PATH
export ALERA_TITLES_SYSTEM_ROOT='@SYSTEM_ROOT@'
[ -n "$ALERA_TITLES_SYSTEM_ROOT" ] || unset ALERA_TITLES_SYSTEM_ROOT

# A version manager's shim may lead nowhere, and another Node may be too old.
is_usable() {
  [ -f "$1" ] && [ -x "$1" ] || return
  case $("$1" --version 2>/dev/null </dev/null) in
  v20.19.* | v20.[2-9][0-9].* | v2[2-9].* | v[3-9][0-9].* | v[1-9][0-9][0-9].*) ;;
  *) false ;;
  esac
}

find_node() {
  folders=$PATH:
  while [ -n "$folders" ]; do
    node=${folders%%:*}/node folders=${folders#*:}
    case $node in /?*/node) is_usable "$node" && return ;; esac
  done
  for node in \
    "${NVM_DIR:-$HOME/.nvm}"/versions/node/*/bin/node "$XDG_CONFIG_HOME"/nvm/versions/node/*/bin/node \
    "$XDG_DATA_HOME"/nvm/*/bin/node "$XDG_DATA_HOME"/mise/installs/node/*/bin/node \
    "$XDG_DATA_HOME"/fnm/node-versions/*/installation/bin/node "$HOME"/.fnm/node-versions/*/installation/bin/node \
    "$HOME/Library/Application Support"/fnm/node-versions/*/installation/bin/node \
    "$HOME"/.volta/tools/image/node/*/bin/node "$HOME"/.asdf/installs/nodejs/*/bin/node \
    "$HOME"/.nodenv/versions/*/bin/node "$HOME"/n/bin/node "$HOME"/.nix-profile/bin/node \
    /opt/homebrew/bin/node /home/linuxbrew/.linuxbrew/bin/node /opt/local/bin/node \
    /run/current-system/sw/bin/node /usr/local/bin/node /usr/bin/node; do
    is_usable "$node" && return
  done
  echo 'alera-titles: found no Node.js of version 20.19 or later; install one' >&2
  exit 127
}

[ -x "$node" ] || find_node
# Under nvm and the like, the package goes away with the Node version that installed it.
[ -f "$package/dist/main.js" ] || package=$spare
exec "$node" "$package/bin/alera-titles.js" "$@"
