{Welcome to the Drowsy Lark! Wipe your feet.|{player_name()}! The usual?}
-> bar

=== bar
+ [Something hot, please.]
    {heal(100): There. That's put the colour back.|You look well enough to me, but eat up.}
    -> bar
+ [Heard anything?]
    {&Hob keeps his savings in the barn, and tells everybody not to look there.|There's a way into the Barrow on foot, by the tomb in the old ruin. It's a long walk to meet a spider.|Come back after dark. Half the town is in here by then.}
    -> bar
+ [Goodbye.] -> END
