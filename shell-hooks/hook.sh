#!/bin/sh
# alera-titles hook: puts one event into the watcher's inbox. Managed file; edits are overwritten.
# Usage: hook AGENT [EVENT [PID]] < payload.json
# It prints nothing, exits 0 and never waits for Node.
# shellcheck disable=SC3013,SC3067 # Every sh that we run on has -ef and -O, and they cost no process.
exec >/dev/null 2>&1

# Reading the payload to its end spares the agent a broken pipe.
discard() {
  cat >/dev/null
  exit 0
}

# A pid can be in use again, even by another watcher, so the process's start time must match too.
is_watcher() {
  read -r pid <"$state/watcher.pid" && read -r started <"$state/watcher.identity" || return
  if [ -d /proc/self ]; then
    read -r _ name status _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ ticks _ <"/proc/$pid/stat" &&
      [ "$name $ticks" = "(alera-titles) ${started#*:}" ] && [ "$status" != Z ]
  else
    # shellcheck disable=SC2046 # Splitting into words drops the padding.
    set -- $(LC_ALL=C TZ=UTC ps -p "$pid" -o lstart= -o command=)
    [ "$1 $2 $3 $4 $5 $6" = "$started alera-titles" ]
  fi
}

# The shell that runs the launcher has the path of its pid file among its arguments, which no other process has.
is_starting() {
  read -r pid <"$state/starter.pid" || return
  case $(tr '\0' ' ' <"/proc/$pid/cmdline" || ps -ww -p "$pid" -o command=) in
  *" starter $state/starter.pid "*) ;;
  *) false ;;
  esac
}

# The launcher exits with 3 in a sandbox, where no watcher may start. Asking costs a run of Node, so a sandbox asks
# only once a minute.
start_watcher() {
  is_starting && return
  place=$(for kind in pid user mnt net; do readlink "/proc/self/ns/$kind"; done)
  [ -n "$(find "$state/sandbox" -mmin -1)" ] && [ "$(cat "$state/sandbox")" = "$place" ] && return
  # That shell notes its pid, so that a burst of hooks starts few launchers. It gets none of the agent's variables.
  # shellcheck disable=SC2016
  env -i HOME='@HOME@' PATH="$user_path:$PATH" /bin/sh -c 'echo $$ >"$1"; shift; "$@"; exit' \
    starter "$state/starter.pid" "${0%/*}/launcher" watch --daemon --on-demand
  outcome=$?
  [ $outcome = 3 ] && echo "$place" >"$state/sandbox"
  [ $outcome = 0 ] || find "$state/inbox" -type f -mmin +1440 -exec rm -f {} +
  rm -f "$state/starter.pid"
}

# The folder and the PATH are those from the time of the install, whatever this agent's variables say.
state='@STATE_HOME@'
user_path='@PATH@'
PATH=/usr/bin:/bin:$user_path
host=
read -r host </etc/machine-id
if [ ${#host} = 32 ]; then host=${host%????????????????????????}; else host=local; fi
state=$state/alera-titles/$host

# Another user, such as root under `sudo -E`, would leave files that lock the owner out.
if [ ! -O "$0" ] || [ -n "${ALERA_TITLES_PROVIDER-}" ] || [ -e "$state/stopped" ]; then discard; fi
umask 077
[ -d "$state/inbox" ] || mkdir -p "$state/inbox" || discard

agent=${1-} event=${2-} caller=${3:-$PPID}

# A script between the agent and this hook may have ended before the watcher looks, so we also note its process group.
# A sandbox can have pids of its own and still see the outer /proc, which then describes other processes.
job=
if [ /proc/self -ef /proc/$$ ] && read -r line <"/proc/$caller/stat"; then
  line=${line##*) }
  line=${line#* * }
  job=${line%% *}
fi

# Pids mean something only in their own namespace. Its name costs a process, and is left out if it is the watcher's.
namespace=
if [ ! -d /proc/self ]; then
  namespace=unknown
elif ! { is_watcher && [ /proc/self/ns/pid -ef "/proc/$pid/ns/pid" ]; }; then
  namespace=$(readlink /proc/self/ns/pid) || namespace=unknown
fi

set -- "$state"/inbox/*
if [ $# -lt 10000 ]; then
  file=$$
  while [ -e "$state/inbox/$file" ]; do file=$file+; done
  (
    # Just over the 8 MiB that the watcher accepts, so that it can tell a payload was too large.
    trap '' XFSZ
    ulimit -f 16400
    set -- 1 "$agent" "$event" "$caller" "$job" "PID_NAMESPACE=$namespace"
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

# The watcher has not been seen yet. Without /proc that needs `ps`, so it is done in the background.
if [ -n "$namespace" ]; then
  { is_watcher || start_watcher; } </dev/null &
fi
exit 0
