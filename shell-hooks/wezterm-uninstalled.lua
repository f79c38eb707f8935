-- alera-titles was uninstalled. This keeps a config that still loads it working. Managed file; edits are overwritten.
return {
  actions = setmetatable({}, {
    __index = function()
      return require("wezterm").action.Nop
    end,
  }),
  apply_to_config = function(config)
    return config
  end,
  palette_entries = function()
    return {}
  end,
  tab_title = function(tab)
    return tab.tab_title ~= "" and tab.tab_title or tab.active_pane.title
  end,
}
