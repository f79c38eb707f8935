-- Draws labels: a mark, then a name that fits the tab. No call here may wait or ask the mux, as WezTerm is drawing.
local wezterm = require("wezterm")

local FILLERS = " " .. "@FILLERS@" .. " "
-- For the fancy bar, in units of its font's size: a letter's average width, and a tab's padding and close button.
local LETTER_WIDTH = { default_font = 0.5, other_font = 0.6 }
local TAB_FURNITURE = 3.5
-- For the retro bar, in cells.
local NEW_TAB_BUTTON_CELLS = 3
local NARROWEST_PLAIN_TAB = 5
local NARROWEST_SHARE = 9

local M = {}

-- By tab id: its label, and its title when that was worked out.
local labels, titles = {}, {}
-- By window id.
local sizes = {}
local summary = ""
local are_stale = false

-- Returns whether the bar must be drawn again.
function M.set(tabs, found)
  local parts = {}
  labels, titles, are_stale = found, {}, false
  for _, tab in ipairs(tabs) do
    local label = found[tab.id]
    titles[tab.id] = tab.title
    if label then
      table.insert(parts, ("%d %s %s %s"):format(tab.id, label.mark, label.name, table.concat(label.forms or {}, "\t")))
    end
  end
  table.sort(parts)
  local before = summary
  summary = table.concat(parts, "\n")
  return summary ~= before
end

-- Notes the window's width, and returns whether that has changed.
function M.measure(window)
  local before, size, tab = sizes[window:window_id()], window:get_dimensions(), window:active_tab()
  size.cols = tab and tab:get_size().cols or 80
  if before and before.pixel_width == size.pixel_width and before.dpi == size.dpi and before.cols == size.cols then
    return false
  end
  sizes[window:window_id()] = size
  return M.has_any()
end

function M.has_any()
  return summary ~= ""
end

-- Whether a tab has been drawn with another title than its label was made for.
function M.are_stale()
  return are_stale
end

local function cut(text, width)
  if wezterm.column_width(text) <= width then
    return text
  end
  return width < 1 and "" or wezterm.truncate_right(text, width - 1) .. "…"
end

-- For a name that did not come from the watcher: fillers go first, then words from the end.
local function forms_of(name)
  local forms, words = {}, {}
  for word in name:gmatch("[^ ]+") do
    if not FILLERS:find(" " .. word:lower() .. " ", 1, true) then
      table.insert(words, word)
    end
  end
  for count = #words, 1, -1 do
    table.insert(forms, table.concat(words, " ", 1, count))
  end
  return forms
end

local function fit(label, width)
  local name = label.name
  if wezterm.column_width(name) <= width then
    return name
  end
  for _, form in ipairs(label.forms or forms_of(name)) do
    name = form
    if wezterm.column_width(form) <= width then
      break
    end
  end
  return cut(name, width)
end

-- Nil for a tab that looks as it would without us.
local function label_of(tab)
  are_stale = are_stale or titles[tab.tab_id] ~= tab.tab_title
  local label = labels[tab.tab_id]
  return label and (label.mark or label.name) and label or nil
end

local function own_title(tab)
  return tab.tab_title ~= "" and tab.tab_title or tab.active_pane and tab.active_pane.title or ""
end

function M.tab_title(tab, max_width)
  local label = label_of(tab) or {}
  local mark = label.mark and label.mark .. " " or ""
  local width = (max_width or math.huge) - wezterm.column_width(mark)
  if width < 1 then
    return cut(label.mark or "", max_width)
  elseif label.name then
    return mark .. fit(label, width)
  end
  -- A title of ours that holds no name only stands in for the pane's, which `wezterm cli` cannot put a mark on.
  return mark .. cut(label.is_stand_in and tab.active_pane.title or own_title(tab), width)
end

-- What WezTerm's own bar puts before and after a title.
local function frame_of(tab, config)
  if not config.show_tab_index_in_tab_bar then
    return "", ""
  end
  local space = config.use_fancy_tab_bar and "" or " "
  return ("%s%d: "):format(space, tab.tab_index + (config.tab_and_split_indices_are_zero_based and 0 or 1)), space
end

-- The fancy bar gives each tab the same number of pixels, and does not tell how many.
local function fancy_room(size, tabs, config)
  local frame = config.window_frame
  local points = frame.font_size or (wezterm.target_triple:find("windows") and 10 or 12)
  local em = points * size.dpi / 72
  local letter = frame.font and LETTER_WIDTH.other_font or LETTER_WIDTH.default_font
  return math.floor((size.pixel_width / (#tabs + 1) / em - TAB_FURNITURE) / letter)
end

-- Only our own names are shortened. WezTerm cuts the user's, as it does without a mark.
local function draw(tab, config, room)
  local before, after = frame_of(tab, config)
  local label = label_of(tab)
  return before .. M.tab_title(tab, label and label.name and math.max(1, room - #before - #after) or nil) .. after
end

-- The retro bar cuts all tabs alike once they overflow. Labels stay within it, so that the active one can have two shares.
local function widest_share(size, tabs, config)
  local free = size.cols - (#tabs - 1) - NEW_TAB_BUTTON_CELLS
  for share = config.tab_max_width, NARROWEST_SHARE + 1, -1 do
    local used = 0
    for _, tab in ipairs(tabs) do
      local room = math.min(config.tab_max_width, tab.is_active and 2 * share or share)
      used = used + math.max(NARROWEST_PLAIN_TAB, wezterm.column_width(draw(tab, config, room)))
    end
    if used <= free then
      return share
    end
  end
  return NARROWEST_SHARE
end

local function retro_room(size, tab, tabs, config)
  -- WezTerm asks twice for each tab at every redraw, so the share is kept until what it depends on changes.
  local facts = { summary, size.cols, config.tab_max_width }
  for _, each in ipairs(tabs) do
    local own_width = (label_of(each) or {}).name and 0 or wezterm.column_width(own_title(each))
    table.insert(facts, ("%d %s %d"):format(each.tab_id, each.is_active, own_width))
  end
  local key = table.concat(facts, "\n")
  if size.share_key ~= key then
    size.share_key, size.share = key, widest_share(size, tabs, config)
  end
  return tab.is_active and 2 * size.share or size.share
end

-- A `format-tab-title` handler. Nil leaves the tab to WezTerm.
function M.format(tab, tabs, _, config, _, max_width)
  local size = sizes[tab.window_id]
  if not label_of(tab) or not size then
    return nil
  elseif config.use_fancy_tab_bar then
    return draw(tab, config, fancy_room(size, tabs, config))
  end
  return draw(tab, config, math.min(max_width, retro_room(size, tab, tabs, config)))
end

return M
