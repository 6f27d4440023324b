local t = require("portalspace/testing")

t.test("chat is filtered, and a service that has the token collects it and replies", function()
  local world = t.createTestWorld({
    plugins = { "bridge.lua" },
    world = { type = "flat" },
    settings = { bridge = { token = "sesame-1234", sandbox = { grants = { "chat", "impersonate", "routes" } } } },
  })
  local ada = world.join("Ada")
  ada.say("You Drudge!")
  world.tick()
  t.equal(ada.messages, { "You ******!" })

  t.equal(world.fetch("/plugins/bridge/chat", { method = "POST" }).status, 403)
  local response = world.fetch("/plugins/bridge/chat?token=sesame-1234", { method = "POST", body = "Manners, please." })
  t.equal(response.json(), { { from = "Ada", text = "You ******!" } })
  world.tickUntil(function() return t.includes(ada.messages, "[bridge] Manners, please.") end)
end)
