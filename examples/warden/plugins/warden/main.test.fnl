(local {: distance} (require :portalspace))
(local {: test : createTestWorld : equal : includes} (require :portalspace/testing))

(fn start []
  (let [world (createTestWorld {:game "../.."})
        find (fn [model]
               (accumulate [found nil _ entity (ipairs (world.entities.find {:kind :spawned})) &until found]
                 (if (= entity.model model) entity)))]
    (values world (find "bundled:barrow-king") (find "bundled:crown"))))

(test "the Warden walks his round, and leaves alone whoever is outside"
  (fn []
    (let [(world warden) (start)
          ada (world.join :Ada)]
      (each [_ corner (ipairs [:south-west :south-east :north-east :north-west])]
        (world.until #(< (distance warden.position (. world.places corner)) 1)))
      (equal ada.messages []))))

(test "he chases whoever he sees, throws them out, and goes back to his round"
  (fn []
    (let [(world warden crown) (start)
          ada (world.join :Ada {:at {:x 0 :y 12.5}})]
      (ada.use crown)
      (world.until #(includes ada.messages "The Warden caught Ada.") {:seconds 5})
      (world.until #(< ada.position.y -16))
      (equal crown.traits.hidden false)
      (world.until #(< (distance warden.position world.places.south-west) 1))
      (equal ada.messages ["The Warden caught Ada."]))))

(test "a thief who runs while he is far away gets the crown out"
  (fn []
    (let [(world warden crown) (start)]
      (world.join :Bob)
      (world.until #(< (distance warden.position world.places.south-east) 1))
      (world.until #(> warden.position.y -2))
      (let [ada (world.join :Ada {:at {:x 0 :y 12.5}})]
        (ada.use crown)
        (ada.setInput {:forward 1 :run true :heading 180})
        (world.until #(. ada.messages 1))
        (equal ada.messages ["Ada got away with the crown! That makes 1."])))))
