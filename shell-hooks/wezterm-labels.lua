-- Draws labels: a mark, then a name that fits the tab. No call here may wait or ask the mux, as WezTerm is drawing.
local wezterm = require("wezterm")

local FILLERS = " " .. "@FILLERS@" .. " "
-- For the fancy bar, in units of its font's size: a letter's average width, and a tab's padding and close button.
local LETTER_WIDTH = { default_font = 0.5, other_font = 0.6 }
local TAB_FURNITURE = 3.5
local NEW_TAB_BUTTON_CELLS = 3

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
  sizes[window:window_id()] = size
  return M.has_any() and not (before and before.pixel_width == size.pixel_width and before.cols == size.cols)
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

-- The retro bar cuts all tabs alike once they overflow. Labels stay within it, so that the active one can have two shares.
local function retro_room(size, tab, tabs, config)
  local free, shares, is_active_labelled = size.cols - (#tabs - 1) - NEW_TAB_BUTTON_CELLS, 0, false
  for _, each in ipairs(tabs) do
    if label_of(each) then
      shares, is_active_labelled = shares + 1, is_active_labelled or each.is_active
    else
      local before, after = frame_of(each, config)
      free = free - math.max(5, wezterm.column_width(before .. own_title(each) .. after))
    end
  end
  local active = is_active_labelled and math.min(config.tab_max_width, 2 * free // (shares + 1)) or 0
  local room = tab.is_active and active or (free - active) // (shares - (is_active_labelled and 1 or 0))
  -- With less than an even share the bar overflows whatever we do, and WezTerm shares it out.
  return math.max(room, size.cols // (2 * #tabs))
end

-- A `format-tab-title` handler. Nil leaves the tab to WezTerm.
function M.format(tab, tabs, _, config, _, max_width)
  local size = sizes[tab.window_id]
  if not label_of(tab) or not size then
    return nil
  end
  local before, after = frame_of(tab, config)
  local room = config.use_fancy_tab_bar and fancy_room(size, tabs, config)
    or math.min(max_width, retro_room(size, tab, tabs, config))
  return before .. M.tab_title(tab, math.max(1, room - #before - #after)) .. after
end

return M
