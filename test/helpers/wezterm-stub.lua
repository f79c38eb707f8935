-- Plays WezTerm's GUI for the module under a plain Lua: one window, whose tabs a test changes through `gui`.
local handlers, loop = {}, nil
gui = { tabs = {}, active = 1, cols = 200, redraws = 0, toasts = {} }
config = {
  use_fancy_tab_bar = false,
  show_tab_index_in_tab_bar = true,
  tab_max_width = 40,
  unix_domains = {},
  window_frame = {},
}

local function answering(values)
  local object = {}
  for method, value in pairs(values) do
    object[method] = function()
      return value
    end
  end
  return object
end

local function parse_json(text)
  local strings = {}
  local code = text:gsub("\\\\", "\\092"):gsub('\\"', "\\034"):gsub('"[^"]*"', function(literal)
    table.insert(strings, literal)
    return "$" .. #strings
  end)
  code = code:gsub("%[", "{"):gsub("%]", "}"):gsub("(%$%d+):", "[%1]="):gsub("%$(%d+)", function(index)
    return strings[tonumber(index)]
  end)
  return assert(load("return " .. code))()
end

local function tabs_with_info()
  local infos = {}
  for index, tab in ipairs(gui.tabs) do
    local panes = {}
    for place, title in ipairs(tab) do
      local pane = { pane_id = index * 10 + place, get_title = title, get_domain_name = tab.domain or "local" }
      pane.get_tty_name = not tab.domain and "/dev/pts/1"
      panes[place] = { pane = answering(pane), is_active = place == 1, is_zoomed = false }
    end
    local mux_tab = answering({ tab_id = tab.id or index - 1, get_title = tab.title or "", panes_with_info = panes })
    infos[index] = { tab = mux_tab, is_active = index == gui.active }
  end
  return infos
end

local function window()
  local object = answering({
    window_id = 0,
    get_workspace = "default",
    tabs_with_info = tabs_with_info(),
    effective_config = config,
    is_focused = true,
    get_dimensions = { pixel_width = gui.cols * 10, dpi = 96 },
    active_tab = answering({ get_size = { cols = gui.cols } }),
    active_key_table = gui.key_table or false,
    active_pane = {},
  })
  function object.perform_action()
    gui.redraws = gui.redraws + 1
  end
  function object.toast_notification(_, _, text)
    table.insert(gui.toasts, text)
  end
  return object
end

wezterm = {
  target_triple = os.getenv("TARGET"),
  GLOBAL = {},
  action = {},
  json_parse = parse_json,
  column_width = utf8.len,
  sleep_ms = coroutine.yield,
  log_warn = function() end,
  truncate_right = function(text, width)
    return text:sub(1, utf8.offset(text, width + 1) - 1)
  end,
  action_callback = function(callback)
    return function()
      callback(window())
    end
  end,
  on = function(event, handler)
    handlers[event] = handlers[event] or handler
  end,
  time = {
    call_after = function(_, callback)
      loop = coroutine.wrap(callback)
    end,
  },
  gui = {
    gui_windows = function()
      return { window() }
    end,
  },
  mux = answering({ get_active_workspace = "default" }),
}
wezterm.mux.all_windows = wezterm.gui.gui_windows
package.loaded.wezterm = wezterm

-- One round of the module's own loop.
function gui.tick()
  loop()
end

function gui.update()
  handlers["update-status"](window())
end

-- What the `format-tab-title` handler gives for each tab, after an `update-status`. A dash stands for nil.
function gui.bar()
  gui.update()
  local infos, texts = {}, {}
  for index, tab in ipairs(gui.tabs) do
    infos[index] = { tab_id = tab.id or index - 1, tab_index = index - 1, window_id = 0, tab_title = tab.title or "" }
    infos[index].is_active, infos[index].active_pane = index == gui.active, { title = tab[1] }
  end
  local format = handlers["format-tab-title"] or function() end
  for index, info in ipairs(infos) do
    texts[index] = format(info, infos, {}, config, false, config.tab_max_width) or "-"
  end
  return table.concat(texts, "|")
end
