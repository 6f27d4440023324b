# The tutorial's five plugins in Lua, on the island.
plugin-settings:
  race:
    sandbox: { grants: [routes] }
  bridge:
    sandbox: { grants: [chat, impersonate, routes] }
