local portalspace = require("portalspace")
local rules = require("portalspace/plugins")

local STOPS = {
  { at = "inn", text = "This is the inn. Mind the stairs." },
  { at = "inn-cellar", text = "And here is why nobody drinks from the well." },
}

return portalspace.definePlugin({
  name = "tour",
  apiVersion = 1,
  optionalDependencies = { "doors" },
  setup = function(ctx)
    local guide = ctx.entities.spawn({
      key = "guide",
      name = "Guide",
      model = "bundled:villager-teal",
      at = "well",
      prompt = "Take the tour",
    })

    local function goesOn(guest, text)
      return ctx.ui.ask(guest, { title = guide.name, text = text, choices = { "Go on", "No more" } }) == "Go on"
    end

    -- A walk opens no door. With `--bare` there are none.
    local function openInn()
      local doors = ctx.services.find(rules.Doors)
      for _, door in ipairs(ctx.entities.find({ kind = "spawned", archetype = "door" })) do
        if doors and door.key == "inn-door" then doors.open(door) end
      end
    end

    -- Whether the guest comes within half a minute.
    local function waitFor(guest)
      for seconds = 0, 29 do
        if not guest.exists then break end
        if portalspace.distance(guest.position, guide.position) < 4 and ctx.world.canSee(guide, guest) then
          return true
        end
        if seconds == 5 then guest.tell("Guide: Do keep up!") end
        ctx.time.wait(1)
      end
      return false
    end

    local function lead(guest)
      if not goesOn(guest, "Our well has never run dry. Shall I show you round?") then return end
      for _, stop in ipairs(STOPS) do
        if guide.walkTo(stop.at, { within = 2 }) ~= "arrived" then return guest.tell("Guide: The way is blocked.") end
        if not waitFor(guest) then return end
        guide.face(guest.position)
        if not goesOn(guest, stop.text) then return end
      end
      ctx.storage.forPlayer(guest).set("finished", true)
      guest.tell("Guide: That was the tour!")
    end

    ctx.entities.onUse(guide, function(guest)
      guide.set({ prompt = portalspace.none }) -- one tour at a time
      openInn()
      local letShut = ctx.time.every(1, openInn)
      lead(guest)
      guide.walkTo("well")
      letShut()
      guide.set({ prompt = "Take the tour" })
    end)

    ctx.services.provide(portalspace.defineService("tour"), {
      hasFinished = function(player) return ctx.storage.forPlayer(player).get("finished") == true end,
    })
  end,
})
