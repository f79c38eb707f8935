-- Reads agents' terminal titles. The shapes come from each adapter's `titleShape`, as Lua patterns.
local wezterm = require("wezterm")

local SHAPES = wezterm.json_parse("@SHAPES@")
-- Any program can set a title, and matching a long one would stall the window.
local LONGEST_TITLE = 1000

local M = {}

local function read_as(shape, title)
  for _, form in ipairs(shape.forms) do
    local found = { title:match(form.pattern) }
    if found[1] then
      local shown = { shape = shape, state = form.state }
      for index, field in ipairs(form.captures) do
        shown[field] = found[index]
      end
      return shown
    end
  end
end

local function is_distinctive(shape, title)
  for _, pattern in ipairs(shape.distinctive) do
    if title:find(pattern) then
      return true
    end
  end
end

local function plain(title)
  return #title > LONGEST_TITLE and "" or (title:gsub("^%[mosh%] ", ""))
end

-- The `name`, `state` and `project` in an agent's title; nil for any other. `before` is what the pane's last title gave.
function M.read(title, before)
  title = plain(title)
  -- Between turns, an agent may write a title that only its project tells from another program's.
  local again = before and read_as(before.shape, title)
  if again and (is_distinctive(before.shape, title) or again.project == before.project) then
    return again
  end
  for _, shape in ipairs(SHAPES) do
    if is_distinctive(shape, title) then
      return read_as(shape, title)
    end
  end
end

-- A text that stays the same while only the title's animation moves on.
function M.without_frame(title)
  for _, shape in ipairs(SHAPES) do
    local shown = read_as(shape, plain(title))
    if shown and (shown.state == "working" or shown.state == "waiting") then
      return table.concat({ shown.state, shown.name or "", shown.project or "" }, "\n")
    end
  end
  return title
end

return M
