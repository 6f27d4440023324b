-- A script has no network, so it cannot post the chat. The web service comes for it instead:
-- POST /plugins/bridge/chat?token=TOKEN answers with the lines since the last call, and its body is said to everyone.
local portalspace = require("portalspace")

-- While the service stays away, the oldest lines beyond these are dropped.
local QUEUE_MAX = 100

return portalspace.definePlugin({
  name = "bridge",
  apiVersion = 1,
  settings = {
    banned = { type = "list", of = "text", default = { "drudge" } },
    token = { type = "text", secret = true, optional = true },
  },
  setup = function(ctx)
    local stars = {}
    for _, word in ipairs(ctx.settings.banned) do stars[word:lower()] = ("*"):rep(utf8.len(word) or #word) end
    ctx.events.on("chat", function(chat)
      chat.text = chat.text:gsub("[%a\128-\255]+", function(word) return stars[word:lower()] end)
    end, { priority = 10 })
    if not ctx.settings.token then return end

    local queue = portalspace.list()
    ctx.events.on("chat", function(chat)
      if not chat.channel then table.insert(queue, { from = chat.player.name, text = chat.text }) end
      if #queue > QUEUE_MAX then table.remove(queue, 1) end
    end)

    ctx.http.add("POST /chat", {
      public = true,
      run = function(request)
        if request.query.token ~= ctx.settings.token then return portalspace.response("Wrong token.", { status = 403 }) end
        local reply = request.text()
        if reply ~= "" then ctx.players.tell("[bridge] " .. reply) end
        local lines = queue
        queue = portalspace.list()
        return lines
      end,
    })
  end,
})
