#!/bin/sh
# alera-titles hook: puts one event into the watcher's inbox. Managed file; edits are overwritten.
# Usage: hook AGENT [EVENT [PID]] < payload.json
# It prints nothing, exits 0 and never waits for Node.
# shellcheck disable=SC3013,SC3067 # Every sh that we run on has -ef and -O, and they cost no process.
exec >/dev/null 2>&1

# Reading the payload to its end spares the agent a broken pipe.
discard() {
  PATH=/usr/bin:/bin:$alera_path cat >/dev/null
  exit 0
}

# A pid can be in use again, even by another watcher, so the process's start time must match too.
is_watcher() {
  read -r pid <"$state/watcher.pid" && read -r started <"$state/watcher.identity" || return
  if [ -d "$root/proc/self" ]; then
    read -r _ name status _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ ticks _ <"$root/proc/$pid/stat" &&
      [ "$name $ticks" = "(alera-titles) ${started#*:}" ] && [ "$status" != Z ]
  else
    kill -0 "$pid" || return
    # shellcheck disable=SC2046 # Splitting into words drops the padding.
    set -- $(LC_ALL=C TZ=UTC ps -p "$pid" -o lstart= -o command=)
    [ "$1 $2 $3 $4 $5 $6" = "$started alera-titles" ]
  fi
}

# The shell that runs the launcher has the path of its pid file among its arguments, which no other process has.
is_starting() {
  read -r pid <"$state/starter.pid" || return
  case $(tr '\0' ' ' <"$root/proc/$pid/cmdline" || ps -ww -p "$pid" -o command=) in
  *" starter $state/starter.pid "*) ;;
  *) false ;;
  esac
}

namespaces() {
  for kind in pid user mnt net; do readlink "$root/proc/self/ns/$kind"; done
}

# The launcher exits with 3 in a sandbox, where no watcher may start. Asking costs a run of Node, so a sandbox asks
# only once a minute.
start_watcher() {
  is_starting && return
  [ -e "$state/sandbox" ] && [ -n "$(find "$state/sandbox" -mmin -1)" ] &&
    [ "$(cat "$state/sandbox")" = "$(namespaces)" ] && return
  # That shell notes its pid, so that a burst of hooks starts few launchers. It gets none of the agent's variables.
  # shellcheck disable=SC2016
  env -i HOME='@HOME@' PATH="$alera_path:$PATH" /bin/sh -c 'echo $$ >"$1"; shift; "$@"; exit' \
    starter "$state/starter.pid" "${0%/*}/launcher" watch --daemon --on-demand
  outcome=$?
  [ $outcome = 3 ] && namespaces >"$state/sandbox"
  [ $outcome = 0 ] || find "$state/inbox" -type f -mmin +1440 -exec rm -f {} +
  rm -f "$state/starter.pid"
}

# Without /proc the watcher cannot read the agent's environment, so this writes it into a named pipe, which keeps
# nothing on disk. Opening the pipe waits for the watcher, but for no more than a minute.
offer_environment() {
  /bin/sleep 60 &
  set -- "$1" $!
  {
    # `env -0` is missing from macOS 12.
    /usr/bin/awk 'BEGIN { for (name in ENVIRON) printf "%s=%s%c", name, ENVIRON[name], 0; printf "%c", 0 }'
    kill "$2"
  } >"$1" &
  wait "$2" && kill $! && /bin/rm -f "$1"
}

# Until the environment has been offered, no variable is set whose name the agent might have exported.
# The folder and the PATH are those from the time of the install, whatever this agent's variables say.
alera_state=
read -r alera_state </etc/machine-id
if [ ${#alera_state} = 32 ]; then alera_state=${alera_state%????????????????????????}; else alera_state=local; fi
alera_state='@STATE_HOME@'/alera-titles/$alera_state
alera_path='@PATH@'
# This is empty but in tests, which name a folder with no `proc` in it.
alera_root='@SYSTEM_ROOT@'

# Another user, such as root under `sudo -E`, would leave files that lock the owner out.
if [ ! -O "$0" ] || [ -n "${ALERA_TITLES_PROVIDER-}" ] || [ -e "$alera_state/stopped" ]; then discard; fi
umask 077

# The watcher leaves a mark once it holds a process's environment. From then on its hooks start no helper and no `ps`.
alera_offer=
if [ ! -d "$alera_root/proc/self" ] && ! {
  read -r alera_watcher <"$alera_state/watcher.pid" &&
    [ -e "$alera_state/loans/held-$alera_watcher-${3:-$PPID}" ] && kill -0 "$alera_watcher"
}; then
  alera_offer=pipe-${3:-$PPID}-$$
  [ -d "$alera_state/loans" ] || /bin/mkdir -p "$alera_state/loans"
  if /usr/bin/mkfifo "$alera_state/loans/$alera_offer"; then
    offer_environment "$alera_state/loans/$alera_offer" </dev/null &
    alera_offer="$alera_offer $!"
  fi
fi

state=$alera_state root=$alera_root
PATH=${root:+$root/bin:}/usr/bin:/bin:$alera_path
# An event is written in a folder of its own, where each write does not wake the watcher.
unfinished=$state/inbox/.unfinished
[ -d "$unfinished" ] || mkdir -p "$unfinished" || discard

agent=${1-} event=${2-} caller=${3:-$PPID}
job='' namespace=''
if [ -d "$root/proc/self" ]; then
  # A script between the agent and this hook may have ended before the watcher looks, so we also note its process group.
  # A sandbox can have pids of its own and still see the outer /proc, which then describes other processes.
  if [ "$root/proc/self" -ef "$root/proc/$$" ] && read -r line <"$root/proc/$caller/stat"; then
    line=${line##*) }
    line=${line#* * }
    job=${line%% *}
  fi
  # Pids mean something only in their own namespace. Its name costs a process, and is left out if it is the watcher's.
  if ! { is_watcher && [ "$root/proc/self/ns/pid" -ef "$root/proc/$pid/ns/pid" ]; }; then
    namespace=$(readlink "$root/proc/self/ns/pid") || namespace=unknown
  fi
  unsure=$namespace
else
  # The helper shares our parent's process group, and still runs when the watcher looks.
  [ "$caller" != "$PPID" ] || job=${alera_offer#* }
  namespace=unknown unsure=$alera_offer
fi

set -- "$state"/inbox/*
# Events that pile up may mean that another process has the pid of a watcher that was killed.
[ $# -lt 5 ] || [ -d "$root/proc/self" ] || unsure=1
# The watcher has not been seen yet. Without /proc that needs `ps`, so it is done in the background.
if [ -n "$unsure" ]; then
  { is_watcher || start_watcher; } </dev/null &
fi

if [ $# -lt 10000 ]; then
  file=$$
  while [ -e "$state/inbox/$file" ]; do file=$file+; done
  (
    # Just over the 8 MiB that the watcher accepts, so that it can tell a payload was too large.
    trap '' XFSZ
    ulimit -f 16400
    set -- 1 "$agent" "$event" "$caller" "$job" "PID_NAMESPACE=$namespace" ${alera_offer:+"OFFER=$alera_offer"}
    variables='@HOOK_VARIABLES@'
    for name in PWD HOME $variables; do eval "set -- \"\$@\" \"$name=\${$name-}\""; done
    printf '%s\000' "$@"
    printf '\n\000'
    exec cat
  ) >"$unfinished/$file" || cat >/dev/null
  mv -f "$unfinished/$file" "$state/inbox/$file"
else
  cat >/dev/null
fi
exit 0
