#!/bin/sh
# alera-titles hook: puts one event into the watcher's inbox. Managed file; edits are overwritten.
# Usage: hook AGENT [EVENT [PID]] < payload.json
# It prints nothing, exits 0 and never waits for Node.
exec >/dev/null 2>&1

# Reading the payload to its end spares the agent a broken pipe.
discard() {
  cat >/dev/null
  exit 0
}

is_watcher() {
  read -r pid <"$state/watcher.pid" || return
  if [ -d /proc/self ]; then
    read -r _ name status _ <"/proc/$pid/stat" && [ "$name" = '(alera-titles)' ] && [ "$status" != Z ]
  else
    case $(ps -p "$pid" -o command=) in alera-titles*) ;; *) false ;; esac
  fi
}

start_watcher() {
  read -r pid <"$state/starter.pid" && kill -0 "$pid" && return
  # The shell that runs the launcher notes its own pid, so that a burst of hooks starts few of them.
  # shellcheck disable=SC2016
  /bin/sh -c 'echo $$ >"$1"; shift; exec "$@"' sh "$state/starter.pid" "${0%/*}/launcher" watch --daemon --on-demand ||
    find "$state/inbox" -type f -mmin +1440 -exec rm -f {} +
  rm -f "$state/starter.pid"
}

# The folder as it was at install time serves agents that strip the environment of their hooks.
state='@STATE_HOME@'
case ${XDG_STATE_HOME-} in /*) state=$XDG_STATE_HOME ;; esac
host=
read -r host </etc/machine-id
if [ ${#host} = 32 ]; then host=${host%????????????????????????}; else host=local; fi
state=$state/alera-titles/$host
agent_path=$PATH
PATH=/usr/bin:/bin:$PATH

if [ -n "${ALERA_TITLES_PROVIDER-}" ] || [ -e "$state/stopped" ]; then discard; fi
umask 077
[ -d "$state/inbox" ] || mkdir -p "$state/inbox" || discard

agent=${1-} event=${2-} caller=${3:-$PPID}

# A wrapper between the agent and this hook is gone by the time the watcher looks, but its job lives on.
job=
if read -r line <"/proc/$caller/stat"; then
  line=${line##*) }
  line=${line#* * }
  job=${line%% *}
fi

set -- "$state"/inbox/*
if [ $# -lt 10000 ]; then
  file=$$
  while [ -e "$state/inbox/$file" ]; do file=$file+; done
  (
    # Just over the 8 MiB that the watcher accepts, so that it can tell a payload was too large.
    trap '' XFSZ
    ulimit -f 16400
    set -- 1 "$agent" "$event" "$caller" "$job"
    variables='@HOOK_VARIABLES@'
    for name in PWD $variables; do eval "set -- \"\$@\" \"$name=\${$name-}\""; done
    printf '%s\000' "$@"
    printf '\n\000'
    exec cat
  ) >"$state/inbox/.$file" || cat >/dev/null
  mv -f "$state/inbox/.$file" "$state/inbox/$file"
else
  cat >/dev/null
fi

# Without /proc the check needs `ps`, so it too runs in the background.
if [ ! -d /proc/self ] || ! is_watcher; then
  { is_watcher || PATH=$agent_path:$PATH start_watcher; } </dev/null &
fi
exit 0
