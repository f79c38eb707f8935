-- alera-titles for WezTerm: labels, keys and palette entries. The installer puts each wezterm-NAME.lua that this
-- requires in front of it.
local wezterm = require("wezterm")
local commands = require("alera-titles.commands")
local labels = require("alera-titles.labels")
local tabs = require("alera-titles.tabs")

local M = {}

-- Key assignments by command name, for your own `keys` and `key_tables`.
M.actions = commands.actions

-- For your own `augment-command-palette` handler.
M.palette_entries = commands.palette_entries

-- For your own `format-tab-title` handler: the tab's label, else its title, else its active pane's, in `max_width` cells.
M.tab_title = labels.tab_title

function M.apply_to_config(config, options)
  options = options or {}
  if options.keys ~= false then
    -- Of two assignments to one key the later wins, so the user's go last.
    local keys = commands.keys(options.keys or {})
    for _, key in ipairs(config.keys or {}) do
      table.insert(keys, key)
    end
    config.keys = keys
  end

  local has_started = false
  wezterm.on("update-status", function(window)
    if not has_started then
      has_started = true
      -- Only the first handler of these events runs. Ours come after the whole config, so they never hide the user's.
      if options.palette ~= false then
        wezterm.on("augment-command-palette", M.palette_entries)
      end
      if options.labels ~= false then
        wezterm.on("format-tab-title", labels.format)
      end
      tabs.start(window:effective_config())
    end
    tabs.update(window)
  end)
  return config
end

return M
