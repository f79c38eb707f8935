-- Follows the GUI's tabs: keeps their labels up to date, and tells the watcher of changes so that it need not poll.
local wezterm = require("wezterm")
local labels = require("alera-titles.labels")
local mailbox = require("alera-titles.mailbox")
local shapes = require("alera-titles.shapes")
local sources = require("alera-titles.sources")

local PAUSE_MS = { with_agents = 250, without = 1000 }
local LOOP_SECONDS = 60

local M = {}

local mux_sockets = {}
-- By socket: the text of the watcher's `labels` file, its entries, whether this GUI has tabs of that server, and the
-- layout that we last reported.
local servers = {}
-- By pane id: its terminal title and what that shows.
local readings = {}
local focused_window
local needs_redraw = false
local loop_ends_at = 0

-- Returns whether the watcher has written new labels.
local function read_mailboxes()
  local has_news = false
  for socket, server in pairs(servers) do
    mailbox.finish_jump(socket)
    if server.has_tabs then
      mailbox.keep_alive(socket)
    end
    local text = mailbox.read(socket, "labels")
    if text ~= server.text then
      local is_json, entries = pcall(wezterm.json_parse, text)
      server.text, server.entries, has_news = text, is_json and entries or {}, true
    end
  end
  return has_news
end

local function read_pane(pane, is_active, is_seen)
  local title = pane:get_title()
  local reading = readings[pane:pane_id()] or {}
  if title ~= reading.title then
    local before, agent = reading.agent, shapes.read(title, reading.agent)
    if agent and before and agent.state == "idle" then
      agent.unseen = before.unseen or before.state == "working" or before.state == "waiting"
    end
    reading = { title = title, agent = agent, gist = shapes.without_frame(title) }
  end
  if reading.agent then
    reading.agent.is_active = is_active
    reading.agent.unseen = reading.agent.unseen and not is_seen
  end
  return reading
end

local function list_tabs()
  local tabs, open = {}, {}
  for _, window in ipairs(wezterm.mux.all_windows()) do
    local workspace = window:get_workspace()
    for _, info in ipairs(window:tabs_with_info()) do
      local tab = { id = info.tab:tab_id(), title = info.tab:get_title(), panes = {}, socket = mailbox.gui_socket() }
      tab.window, tab.workspace = window:window_id(), workspace
      tab.is_shown = info.is_active and workspace == wezterm.mux.get_active_workspace()
      local panes, is_zoomed = info.tab:panes_with_info(), false
      for _, each in ipairs(panes) do
        is_zoomed = is_zoomed or each.is_zoomed
      end
      for _, each in ipairs(panes) do
        local id, mux_socket = each.pane:pane_id(), mux_sockets[each.pane:get_domain_name()]
        open[id] = read_pane(each.pane, each.is_active, tab.is_shown and (each.is_active or not is_zoomed))
        open[id].id, open[id].is_here = id, mux_socket or each.pane:get_tty_name()
        tab.socket = mux_socket or tab.socket
        tab.active = each.is_active and id or tab.active
        table.insert(tab.panes, open[id])
      end
      tab.is_zoomed = is_zoomed
      table.insert(tabs, tab)
    end
  end
  readings = open
  return tabs
end

-- All that the watcher wants to hear of. A title that it wrote itself is no news, nor is a shell's terminal title.
local function layout_of(tab, entry, may_have_agent)
  local is_focused = tab.is_shown and tab.window == focused_window
  local parts = { ("%d %s %s %s %s"):format(tab.id, tab.active, tab.is_shown, is_focused, tab.is_zoomed), tab.workspace }
  table.insert(parts, entry and "" or tab.title)
  for _, pane in ipairs(tab.panes) do
    table.insert(parts, pane.id .. " " .. ((may_have_agent or pane.agent) and pane.gist or ""))
  end
  return table.concat(parts, "\n")
end

-- Where the watcher reaches, it alone knows whether a title is a live agent's.
local function agents_out_of_reach(tab, server)
  local agents = {}
  for _, pane in ipairs(tab.panes) do
    if pane.agent and not (server.text and pane.is_here) then
      table.insert(agents, pane.agent)
    end
  end
  return agents
end

local function report(socket)
  -- A mux server with several domains is known to the watcher by the socket of only one.
  for _, each in pairs(socket == mailbox.gui_socket() and { socket } or mux_sockets) do
    mailbox.report(each)
  end
end

local function review_tabs()
  local all_tabs, found = list_tabs(), {}
  for socket, server in pairs(servers) do
    local tabs, layouts = {}, {}
    for _, tab in ipairs(all_tabs) do
      tabs[#tabs + 1] = tab.socket == socket and tab or nil
    end
    server.has_tabs = #tabs > 0
    local entries = sources.match_entries(socket, tabs, server.entries)
    for _, tab in ipairs(tabs) do
      local entry = entries[tab.id]
      found[tab.id] = entry and entry.label or sources.from_titles(tab, agents_out_of_reach(tab, server))
      local may_be_unmatched = socket ~= mailbox.gui_socket() and not entry and #server.entries > 0
      table.insert(layouts, layout_of(tab, entry, entry and entry.label or may_be_unmatched))
    end
    table.sort(layouts)
    local layout = table.concat(layouts, "\n")
    if layout ~= server.layout then
      server.layout = layout
      report(socket)
    end
  end
  needs_redraw = labels.set(all_tabs, found) or needs_redraw
end

-- Lua has no call that redraws the tab bar. This action does, and does nothing else while no key table is active.
local function redraw()
  needs_redraw = false
  for _, window in ipairs(wezterm.gui.gui_windows()) do
    if window:active_key_table() then
      needs_redraw = true
    else
      window:perform_action(wezterm.action.ClearKeyTableStack, window:active_pane())
    end
  end
end

local function refresh(may_have_changed)
  if read_mailboxes() or may_have_changed or labels.are_stale() then
    review_tabs()
  end
  if needs_redraw then
    redraw()
  end
end

-- No event fires when the watcher marks a tab whose title is the user's, so its file is looked at from a loop.
-- It is one loop and not a chain of `call_after`, whose callbacks WezTerm never frees.
local function start_loop()
  local loop = (wezterm.GLOBAL.alera_titles_loop or 0) + 1
  wezterm.GLOBAL.alera_titles_loop, loop_ends_at = loop, os.time() + LOOP_SECONDS
  wezterm.time.call_after(0, function()
    while wezterm.GLOBAL.alera_titles_loop == loop do
      -- A loop would outlive a reload that removes the module. So it ends, and the `update-status` that follows a
      -- redraw starts the next.
      if os.time() >= loop_ends_at then
        return redraw()
      end
      -- A window may close at any moment, and the loop must go on.
      pcall(refresh)
      wezterm.sleep_ms(labels.has_any() and PAUSE_MS.with_agents or PAUSE_MS.without)
    end
  end)
end

function M.start(config)
  mux_sockets = mailbox.mux_sockets(config)
  servers = { [mailbox.gui_socket()] = { entries = {} } }
  for _, socket in pairs(mux_sockets) do
    servers[socket] = { entries = {} }
  end
end

-- For each `update-status`, which follows every change of a terminal title, of the active pane and of the focus.
function M.update(window)
  if os.time() >= loop_ends_at then
    start_loop()
  end
  local id = window:window_id()
  if window:is_focused() then
    focused_window = id
  elseif focused_window == id then
    focused_window = nil
  end
  needs_redraw = labels.measure(window) or needs_redraw
  refresh(true)
end

return M
