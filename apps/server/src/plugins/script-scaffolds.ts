// A new plugin and its test, in Lua and in Fennel.

export const luaFiles = (name: string): Record<string, string> => ({
  'main.lua': `local portalspace = require("portalspace")

return portalspace.definePlugin({
  name = "${name}",
  apiVersion = 1,
  setup = function(ctx)
    -- Change the text and save: everyone sees it at once.
    ctx.ui.show("everyone", "banner", { type = "text", text = "Type /${name}", corner = "top" })

    ctx.commands.add("${name}", {
      help = "Get a greeting",
      run = function(call)
        local player = call.player
        local saved = ctx.storage.forPlayer(player)
        local count = (saved.get("count") or 0) + 1
        saved.set("count", count)
        player.tell(("Hello, %s! That makes %d."):format(player.name, count))
        ctx.ui.play("everyone", { type = "particles", at = player, color = "#fc4", count = 60, rise = 3 })
      end,
    })
  end,
})
`,
  'main.test.lua': `local t = require("portalspace/testing")

t.test("/${name} greets a player, and keeps count across a restart", function()
  local world = t.createTestWorld({ plugins = { "main.lua" }, world = { type = "flat" } })

  for count = 1, 2 do
    local ada = world.join("Ada")
    ada.say("/${name}")
    world.tick()
    t.equal(ada.messages, { ("Hello, Ada! That makes %d."):format(count) })
    world.restart()
  end
end)
`,
});

export const fennelFiles = (name: string): Record<string, string> => ({
  'main.fnl': `(fn setup [ctx]
  ;; Change the text and save: everyone sees it at once.
  (ctx.ui.show :everyone :banner {:type :text :text "Type /${name}" :corner :top})

  (fn greet [{: player}]
    (let [saved (ctx.storage.forPlayer player)
          count (+ (or (saved.get :count) 0) 1)]
      (saved.set :count count)
      (player.tell (.. "Hello, " player.name "! That makes " count "."))
      (ctx.ui.play :everyone {:type :particles :at player :color "#fc4" :count 60 :rise 3})))

  (ctx.commands.add "${name}" {:help "Get a greeting" :run greet}))

{:name "${name}" :apiVersion 1 : setup}
`,
  'main.test.fnl': `(local {: test : createTestWorld : equal} (require :portalspace/testing))

(test "/${name} greets a player, and keeps count across a restart"
  (fn []
    (let [world (createTestWorld {:plugins [:main.fnl] :world {:type :flat}})]
      (for [count 1 2]
        (let [ada (world.join :Ada)]
          (ada.say "/${name}")
          (world.tick)
          (equal ada.messages [(.. "Hello, Ada! That makes " count ".")])
          (world.restart))))))
`,
});
