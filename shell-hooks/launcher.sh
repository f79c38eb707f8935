#!/bin/sh
# Runs alera-titles for hooks and key bindings, whatever their PATH. Managed file; edits are overwritten.
node='@NODE@'
package='@PACKAGE@'
[ -n "${XDG_CONFIG_HOME-}" ] || export XDG_CONFIG_HOME='@CONFIG_HOME@'
[ -n "${XDG_STATE_HOME-}" ] || export XDG_STATE_HOME='@STATE_HOME@'
export XDG_DATA_HOME='@DATA_HOME@'

[ -x "$node" ] || node=node
exec "$node" "$package/bin/alera-titles.js" "$@"
