;; Steal the crown, and carry it out of the gate.
(local monster (require :monster))

(local round [:north-west :south-west :south-east :north-east])
;; The Warden lets those be who are south of the gate.
(local gate-y -16)

(fn setup [ctx]
  (local crown (ctx.entities.spawn {:model "bundled:crown" :at :altar :scale 2.5
                                    :glow {:color "#fd6"} :prompt "Take the crown"}))
  (var thief nil)
  (var worn nil)

  (fn inside? [player]
    (> player.position.y gate-y))

  (fn show-goal []
    (ctx.ui.show :everyone :goal
                 {:type :text :corner :top
                  :text (if thief (.. thief.name " has the crown. Run for the gate!") "Steal the crown from the altar")}))

  (fn give-crown [player]
    (when worn (worn.remove))
    (set thief player)
    (set worn (if player (ctx.entities.spawn {:model "bundled:crown" :at player.position :scale 1.6
                                              :glow {:color "#fd6" :radius 0.6}
                                              :attachment {:to player :offset {:x 0 :y 0 :z 1.8}}})))
    (crown.set {:hidden (not= player nil)})
    (show-goal))

  (fn caught [player]
    (ctx.players.tell (.. "The Warden caught " player.name "."))
    (ctx.ui.play player {:type :shake})
    (when (= player thief) (give-crown nil))
    (player.teleport ctx.world.spawn))

  (fn escape [player]
    (let [saved (ctx.storage.forPlayer player)
          crowns (+ (or (saved.get :crowns) 0) 1)]
      (saved.set :crowns crowns)
      (ctx.players.tell (.. player.name " got away with the crown! That makes " crowns "."))
      (ctx.ui.play :everyone {:type :particles :at player :color "#fd6" :count 120 :rise 3})
      (give-crown nil)))

  (monster.spawn ctx {: round : caught :may-chase? inside?})
  (ctx.entities.onUse crown #(when (not thief) (give-crown $1)))
  (ctx.events.on :playerLeft #(when (= $1 thief) (give-crown nil)))
  (ctx.time.every 0.2 #(when (and thief (not (inside? thief))) (escape thief)))
  (show-goal))

{:name :warden :apiVersion 1 : setup}
