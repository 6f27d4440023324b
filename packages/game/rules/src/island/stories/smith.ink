{
- quest("harvest") == "greet": If it's a sword you want, the mayor has to sign for it. He's in the square, looking worried.
- quest("harvest") == "sword": -> sword
- has("knights-blade"): {~Is that a knight's blade? Equip it from your pack, if you haven't. It's better than anything of mine, and I don't say that twice.|Six hundred years and not a spot of rust. It's enough to make a man take up baking.}
- else: {~Watch for the wind-up, step back, then go in. That's all swordplay is.|Face what you mean to hit. You'd be surprised how many forget.|They say there's a knight's blade in the Barrow's library. Who keeps a sword in a library?}
}
-> END

=== sword
Shut the— no, leave it, it shuts itself. The mayor sent you? Slimes?
+ [Slimes.]
    ~ give("sword", 1)
    ~ advance("harvest")
    Then take this one. Walk up close, face the thing, and attack. They won't start it, but they'll hit back.
    They're by the windmill, north-west of the square.
    -> END
+ [Just looking.] -> END
