;; A monster that walks a round, and chases whoever it sees.
(local {: distance} (require :portalspace))

(local sight-metres 11)
(local patience-seconds 3)
(local calm {:plate false :glow {:color "#58f" :radius 1.2}})
(local angry {:glow {:color "#f32" :radius 2}})

(fn spawn [ctx {: round : may-chase? : caught}]
  "Walks through the places in `round`, and calls `caught` with each player whom it reaches."
  (local monster (ctx.entities.spawn {:name :Warden :model "bundled:barrow-king" :scale 0.85 :at (. round 1)}))
  (var prey nil)
  (var seen-at 0)
  (var corner 1)

  (fn sees? [player]
    (and player.exists player.ready (may-chase? player)
         (< (distance monster.position player.position) sight-metres)
         (ctx.world.canSee monster player)))

  (fn hunt [player]
    (set prey player)
    (set seen-at ctx.time.seconds)
    (monster.set (if player angry calm))
    (when player (ctx.ui.play player {:type :sound :notes "E3 A#3:3" :wave :sawtooth :volume 0.4}))
    ;; The walk that is under way ends as "interrupted".
    (monster.stop))

  (fn look []
    (if (not prey) (case (accumulate [seen nil _ player (ipairs (ctx.players.all)) &until seen]
                           (if (sees? player) player))
                     player (hunt player))
        (sees? prey) (set seen-at ctx.time.seconds)
        (or (not prey.exists) (not (may-chase? prey)) (> ctx.time.seconds (+ seen-at patience-seconds))) (hunt nil)))

  ;; walkTo waits until the walk has ended, and says how.
  (fn patrol []
    (when (not= (monster.walkTo (. round corner)) :interrupted)
      (set corner (+ (% corner (length round)) 1))))

  (fn chase [player]
    (when (= (monster.walkTo player {:run true :speed 0.8 :within 1.5}) :arrived)
      (monster.animate :attack)
      (caught player)
      (hunt nil)))

  (monster.set calm)
  (ctx.time.every 0.2 look)
  (ctx.task #(while true
               (if (and prey prey.exists) (chase prey) (patrol))
               (ctx.time.wait 0.3)))
  monster)

{: spawn}
