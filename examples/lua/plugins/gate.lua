local portalspace = require("portalspace")

local OPEN_SECONDS = 30
local SHUT = { animation = "off", solid = { width = 2.5, depth = 0.4, height = 3 } }

return portalspace.definePlugin({
  name = "gate",
  apiVersion = 1,
  dependencies = { "tour" },
  setup = function(ctx)
    -- Keys of one name are the same key, in any language.
    local tour = ctx.services.get(portalspace.defineService("tour"))
    local x, y = ctx.world.spawn.x, ctx.world.spawn.y
    local gate = ctx.entities.spawn({ model = "bundled:gate", at = { x = x, y = y + 3 } })
    local lever = ctx.entities.spawn({ model = "bundled:lever", at = { x = x + 2, y = y + 1 }, prompt = "Pull the lever" })
    gate.set(SHUT)

    local cancelClosing
    ctx.entities.onUse(lever, function()
      lever.set({ animation = "on" })
      gate.set({ animation = "on", solid = false })
      if cancelClosing then cancelClosing() end
      cancelClosing = ctx.time.after(OPEN_SECONDS, function()
        lever.set({ animation = "off" })
        gate.set(SHUT)
      end)
    end)

    local portal = ctx.entities.spawn({ model = "bundled:portal", at = { x = x, y = y + 6 }, glow = { color = "#a6f" } })
    ctx.triggers.add({
      at = portal.position,
      radius = 1,
      onEnter = function(player)
        if tour.hasFinished(player) then player.teleport("peak") else player.tell("Take the tour first.") end
      end,
    })
  end,
})
