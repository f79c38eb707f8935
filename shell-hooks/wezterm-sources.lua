-- Where a tab's label comes from: the watcher, or else the terminal titles of its panes.
-- A label has a `mark`, a `name` and the name's shorter `forms`, each optional.
local wezterm = require("wezterm")
local mailbox = require("alera-titles.mailbox")

local MARKS = wezterm.json_parse("@MARKS@")
local GENERIC_NAMES = " " .. ("@GENERIC_NAMES@"):lower() .. " "

local M = {}

local function group_by(items, key_of)
  local groups = {}
  for _, item in ipairs(items) do
    local key = key_of(item)
    groups[key] = groups[key] or {}
    table.insert(groups[key], item)
  end
  return groups
end

local function kind_of(tab)
  return tab.workspace .. "\n" .. tab.title
end

-- The tabs of one window and with one title, oldest first.
local function sets_of(tabs)
  local sets = {}
  for _, window in pairs(group_by(tabs, function(tab) return tab.window end)) do
    for _, set in pairs(group_by(window, kind_of)) do
      table.sort(set, function(a, b) return a.id < b.id end)
      table.insert(sets, set)
    end
  end
  return group_by(sets, function(set) return #set .. " " .. kind_of(set[1]) end)
end

-- The watcher's entry for each of one server's tabs, by the GUI's tab id. An entry for another title is out of date.
function M.match_entries(socket, tabs, entries)
  local matched = {}
  if socket == mailbox.gui_socket() then
    local by_id = group_by(entries, function(entry) return entry.id end)
    for _, tab in ipairs(tabs) do
      local entry = by_id[tab.id] and by_id[tab.id][1]
      matched[tab.id] = entry and entry.title == tab.title and entry or nil
    end
    return matched
  end
  -- A mux server numbers its tabs differently from the GUI, but within a window both count in the same order.
  -- Two windows that look alike cannot be told apart.
  local theirs = sets_of(entries)
  for key, sets in pairs(sets_of(tabs)) do
    if #sets == 1 and theirs[key] and #theirs[key] == 1 then
      for index, tab in ipairs(sets[1]) do
        matched[tab.id] = theirs[key][1][index]
      end
    end
  end
  return matched
end

local function is_generic(title)
  local word = title:lower():match("^[%p ]*(%S-)[-_ #]?%d*[%p ]*$")
  return word ~= nil and GENERIC_NAMES:find(" " .. word .. " ", 1, true) ~= nil
end

local function has_mark(title)
  return title:find("^" .. MARKS.waiting) or title:find("^" .. MARKS.unseen)
end

-- The tab bar obeys control characters, also those that UTF-8 spells with two bytes.
local function as_text(text)
  return (text:gsub("[\0-\31\127]", " "):gsub("\194[\128-\159]", " "))
end

-- The label for a tab whose agents no watcher reaches. Each agent is what its title shows, with `is_active` and `unseen`.
function M.from_titles(tab, agents)
  -- A watcher on the far side of a multiplexed domain writes the tab's title itself.
  if #agents == 0 or has_mark(tab.title) then
    return nil
  end
  local label = {}
  for _, agent in ipairs(agents) do
    if agent.state == "waiting" then
      label.mark = MARKS.waiting
    elseif agent.unseen then
      label.mark = label.mark or MARKS.unseen
    end
    if agent.name and (agent.is_active or not label.name) and (tab.title == "" or is_generic(tab.title)) then
      label.name = as_text(agent.name)
    end
  end
  return label
end

return M
