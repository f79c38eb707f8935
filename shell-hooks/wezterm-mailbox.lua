-- The servers on this machine, and the watcher's mailbox: a folder beside each server's socket, which is there only
-- while the watcher serves that server. src/multiplexers/wezterm/mailbox.ts is the other side.
local wezterm = require("wezterm")

local HEARTBEAT_SECONDS = 2

local M = {}

-- On Windows the watcher runs in WSL, where it cannot reach WezTerm.
M.is_out_of_reach = wezterm.target_triple:find("windows") ~= nil

function M.gui_socket()
  return os.getenv("WEZTERM_UNIX_SOCKET") or ""
end

local function split_path(path)
  local folder, name = path:match("^(.*/)(.*)$")
  return folder or "", name or path
end

-- The sockets of the mux servers on this machine, by domain name.
function M.mux_sockets(config)
  local sockets = {}
  for _, domain in ipairs(config.unix_domains) do
    if not domain.proxy_command then
      sockets[domain.name] = domain.socket_path or split_path(M.gui_socket()) .. "sock"
    end
  end
  return sockets
end

local function path_of(socket, name)
  local folder, socket_name = split_path(socket)
  return folder .. "alera-titles-" .. socket_name .. "/" .. name
end

-- Nil if the file is not there.
function M.read(socket, name)
  local file <close> = not M.is_out_of_reach and io.open(path_of(socket, name))
  return file and file:read("a") or nil
end

-- Only the watcher creates files, so that none is left behind.
local function touch(socket, name)
  local file <close> = not M.is_out_of_reach and io.open(path_of(socket, name), "r+")
  return file and file:write("\n")
end

-- Has the watcher list the panes again.
function M.report(socket)
  touch(socket, "layout")
end

local heartbeats = {}

-- Tells the watcher that it can rely on our reports. A watcher that has just started gets a first one.
function M.keep_alive(socket)
  local is_new = M.read(socket, "alive") == ""
  if is_new or math.abs(os.time() - (heartbeats[socket] or 0)) >= HEARTBEAT_SECONDS then
    heartbeats[socket] = os.time()
    touch(socket, "alive")
  end
  if is_new then
    M.report(socket)
  end
end

-- `wezterm cli` can select a tab, but only Lua can bring up its workspace and window.
function M.finish_jump(socket)
  local request = M.read(socket, "jump")
  if not request then
    return
  end
  os.remove(path_of(socket, "jump"))
  local jump = wezterm.json_parse(request)
  if os.time() - jump.time > 5 then
    return
  end
  if jump.workspace ~= wezterm.mux.get_active_workspace() then
    wezterm.mux.set_active_workspace(jump.workspace)
  elseif socket == M.gui_socket() then
    wezterm.mux.get_pane(jump.pane):window():gui_window():focus()
  end
end

return M
