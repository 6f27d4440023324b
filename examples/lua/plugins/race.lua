local portalspace = require("portalspace")

-- Metres east and north of the spawn point.
local COURSE = { { 0, -8 }, { -6, -8 }, { 0, 0 } }
local ROUND_SECONDS = 60

return portalspace.definePlugin({
  name = "race",
  apiVersion = 1,
  setup = function(ctx)
    local start = ctx.world.spawn
    local lobby

    local function scores() return ctx.storage.get("scores") or portalspace.list() end

    local function showScores()
      local rows = {}
      for place, score in ipairs(scores()) do
        rows[place] = { text = score.name, value = ("%.2f s"):format(score.seconds) }
      end
      ctx.ui.show("everyone", "scores", { type = "list", title = "Fastest laps", rows = rows })
    end

    local function finish(racer, seconds)
      ctx.players.tell(("%s finished in %.2f s."):format(racer.name, seconds))
      local best = scores()
      table.insert(best, { name = racer.name, seconds = seconds })
      table.sort(best, function(a, b) return a.seconds < b.seconds end)
      best[6] = nil
      ctx.storage.set("scores", best)
      showScores()
    end

    -- The lap's scope owns all of it, so there is nothing to tidy up, however it ends.
    ---@param racer ps.Player
    ---@param lap ps.Scope
    local function race(racer, lap)
      lap.events.on("playerLeft", function(player)
        if player == racer then lap.dispose() end
      end)
      lap.time.after(ROUND_SECONDS, lap.dispose)
      lap.players.set(racer, { frozen = true })
      racer.teleport(start)
      for count = 3, 1, -1 do
        lap.ui.show(racer, "count", { type = "text", text = tostring(count), size = "large", corner = "center" })
        lap.ui.play(racer, { type = "sound", notes = "A4" })
        lap.time.wait(1)
      end
      lap.ui.hide(racer, "count")
      lap.players.set(racer, { frozen = false })

      local startSeconds = lap.time.seconds
      for _, offset in ipairs(COURSE) do
        local at, passed = { x = start.x + offset[1], y = start.y + offset[2] }, false
        lap.ui.show(racer, "next", { type = "marker", at = at, label = "Checkpoint" })
        lap.triggers.add({ at = at, radius = 2, onEnter = function(player) passed = passed or player == racer end })
        repeat lap.time.wait(0) until passed
      end
      finish(racer, lap.time.seconds - startSeconds)
      lap.dispose()
    end

    ctx.commands.add("race", {
      help = "Start a race, or join the one that is about to start",
      run = function(call)
        if lobby then
          lobby[call.player] = true
          return
        end
        local racers = { [call.player] = true }
        lobby = racers
        ctx.players.tell("A race starts in 10 seconds. Type /race to join.")
        ctx.time.wait(10)
        lobby = nil
        for racer in pairs(racers) do
          if racer.exists then
            local lap = ctx.scope()
            lap.task(function() race(racer, lap) end)
          end
        end
      end,
    })
    ctx.http.add("GET /scores", { run = scores })
    showScores()
  end,
})
