-- The commands behind the keys and the palette entries.
local wezterm = require("wezterm")
local mailbox = require("alera-titles.mailbox")

local launcher = "@LAUNCHER@"

local M = {}

local function toast(window, message)
  wezterm.log_warn("alera-titles: " .. message)
  window:toast_notification("alera-titles", message, nil, 6000)
end

-- Panes

-- Runs a program as if in the target pane. The GUI may have inherited other values from the terminal that started it.
local function command_for(target, ...)
  local socket, pane = "WEZTERM_UNIX_SOCKET=" .. target.socket, "WEZTERM_PANE=" .. (target.id or "")
  return { "/usr/bin/env", "-u", "TMUX", "-u", "TMUX_PANE", socket, pane, ... }
end

local function ask_server(socket, question)
  local program = wezterm.executable_dir .. "/wezterm"
  local command = command_for({ socket = socket }, program, "cli", "--no-auto-start", question, "--format", "json")
  local ok, output = wezterm.run_child_process(command)
  return ok and wezterm.json_parse(output) or {}
end

local function is_same_pane(listed, pane)
  local size = pane:get_dimensions()
  return listed.is_active
    and listed.size.cols == size.cols
    and listed.size.rows == size.viewport_rows
    and listed.tab_title == pane:tab():get_title()
end

-- The GUI numbers a mux server's panes its own way, but tells the server which one has the focus at each repaint.
local function server_pane_id(window, pane, socket)
  for _ = 1, 3 do
    wezterm.sleep_ms(50)
    local focused
    for _, client in ipairs(ask_server(socket, "list-clients")) do
      if client.pid == wezterm.procinfo.pid() and client.hostname == wezterm.hostname() then
        focused = client.focused_pane_id
      end
    end
    if not window:is_focused() or window:active_pane():pane_id() ~= pane:pane_id() then
      return nil
    end
    for _, listed in ipairs(ask_server(socket, "list")) do
      if listed.pane_id == focused and is_same_pane(listed, pane) then
        return string.format("%d", focused)
      end
    end
  end
end

-- The pane as the hooks inside it name it. Where that is not certain, the id is empty and `cause` says why.
local function find_target(window, pane)
  if pane:get_tty_name() then
    return { socket = mailbox.gui_socket(), id = tostring(pane:pane_id()) }
  end
  local socket = mailbox.mux_sockets(window:effective_config())[pane:get_domain_name()]
  local id = socket and server_pane_id(window, pane, socket)
  if id then
    return { socket = socket, id = id }
  end
  local cause = socket and "The mux server did not confirm which pane this is." or "This pane is not on this machine."
  return { socket = mailbox.gui_socket(), id = "", cause = cause }
end

local function require_target(window, pane)
  local target = find_target(window, pane)
  if not target.cause then
    return target
  end
  toast(window, target.cause .. " Run alera-titles inside the pane instead.")
end

-- Commands

local function run(window, target, ...)
  local ok, _, errors = wezterm.run_child_process(command_for(target, launcher, ...))
  local message = errors:gsub("^alera%-titles: ", ""):gsub("%s+$", "")
  if message ~= "" or not ok then
    toast(window, message ~= "" and message or "The command failed. Run alera-titles doctor.")
  end
end

local function on_pane(command, ...)
  local options = { ... }
  return function(window, pane)
    local target = require_target(window, pane)
    if target then
      run(window, target, command, "--pane", target.id, table.unpack(options))
    end
  end
end

-- The target waits in `wezterm.GLOBAL`, since a config reload may come while the prompt is open.
local function rename_key(pane)
  return "alera_titles_rename_" .. pane:pane_id()
end

local finish_rename = wezterm.action_callback(function(window, pane, line)
  if line and line:find("%S") then
    local target = wezterm.GLOBAL[rename_key(pane)]
    run(window, target, "rename", "--pane", target.id, "--", line)
  end
end)

local function rename(window, pane)
  local target = require_target(window, pane)
  if target then
    wezterm.GLOBAL[rename_key(pane)] = target
    local prompt = { description = "New title for this pane (Ctrl+C cancels)", action = finish_rename }
    window:perform_action(wezterm.action.PromptInputLine(prompt), pane)
  end
end

local function open_ui(window, pane)
  local position = 0
  for _, tab in ipairs(window:mux_window():tabs_with_info()) do
    position = tab.is_active and tab.index or position
  end
  -- The tab closes with its program, which would take an error message with it.
  local script = '"$0" ui || { printf "Press Enter to close. "; read -r _; }'
  local tab = window:mux_window():spawn_tab({
    args = command_for(find_target(window, pane), "/bin/sh", "-c", script, launcher),
    cwd = wezterm.home_dir,
    domain = { DomainName = "local" },
  })
  tab:set_title("Agents")
  -- A closing tab hands over to the one on its right, so quitting leads back here.
  window:perform_action(wezterm.action.MoveTab(position), pane)
end

local function jump_to_next(window, pane)
  run(window, find_target(window, pane), "next")
end

local COMMANDS = {
  { name = "regenerate", key = "G", brief = "Regenerate this pane's title", run = on_pane("regenerate", "--beside") },
  { name = "rename", key = "E", brief = "Rename this pane", run = rename },
  { name = "reset", brief = "Name this pane automatically again", run = on_pane("reset") },
  { name = "ui", key = "A", brief = "Show all agents", run = open_ui },
  { name = "next", key = "J", brief = "Jump to the agent that needs you", run = jump_to_next },
}

local function refuse(window)
  toast(window, "This command cannot reach alera-titles from Windows.")
end

M.actions = {}
for _, command in ipairs(COMMANDS) do
  M.actions[command.name] = wezterm.action_callback(mailbox.is_out_of_reach and refuse or command.run)
end

function M.palette_entries()
  local entries = {}
  for _, command in ipairs(mailbox.is_out_of_reach and {} or COMMANDS) do
    table.insert(entries, { brief = "Alera: " .. command.brief, icon = "md_tab", action = M.actions[command.name] })
  end
  return entries
end

function M.keys(chosen)
  for name in pairs(chosen) do
    if not M.actions[name] then
      error(("alera-titles: keys.%s is not one of regenerate, rename, reset, ui and next"):format(name), 0)
    end
  end
  local keys = {}
  for _, command in ipairs(COMMANDS) do
    local key = chosen[command.name]
    if key == nil and command.key and not mailbox.is_out_of_reach then
      key = { key = command.key, mods = "CTRL|SHIFT" }
    end
    if key and (type(key) ~= "table" or not key.key) then
      error(("alera-titles: keys.%s must be false or like { key = 'g', mods = 'LEADER' }"):format(command.name), 0)
    elseif key then
      table.insert(keys, { key = key.key, mods = key.mods, action = M.actions[command.name] })
    end
  end
  return keys
end

return M
