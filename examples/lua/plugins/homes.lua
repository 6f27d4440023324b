local portalspace = require("portalspace")

---@param player ps.Player
---@param to ps.Place
local function travel(player, to)
  if player.teleport(to) == "unreachable" then player.tell("There is nowhere to stand there.") end
end

return portalspace.definePlugin({
  name = "homes",
  apiVersion = 1,
  setup = function(ctx)
    ctx.commands.add("sethome", {
      help = "Make this spot your home",
      run = function(call)
        local home = call.player.position -- a copy
        home.heading = call.player.heading
        ctx.storage.forPlayer(call.player).set("home", home)
        call.player.tell("This is your home now.")
      end,
    })

    ctx.commands.add("home", {
      help = "Go home",
      run = function(call)
        local home = ctx.storage.forPlayer(call.player).get("home")
        if home then
          travel(call.player, home)
        else
          call.player.tell("You have no home yet. Type /sethome where you want it.")
        end
      end,
    })

    ctx.commands.add("warp", {
      help = "Go to a place",
      args = { to = "place" },
      run = function(call) travel(call.player, call.args.to) end,
    })
  end,
})
