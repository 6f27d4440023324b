{
- quest("remedy") == "ask": -> errand
- quest("remedy") == "deliver" && has("moonleaf") >= 3: -> delivery
- quest("remedy") == "gather" || quest("remedy") == "deliver": Three sprigs of moonleaf, please. Through the portal in the square, and follow the passage. It glows; you can't miss it.
- else: {~Don't touch the green jar. Or the other green jar.|Wounds close by themselves if you keep out of trouble a while. Potions are for when you can't.}
}
-> END

=== errand
It's no chill. The well runs past the Barrow, and the water comes up cold as a grave.
I can cure it with moonleaf, but that only grows down there, among the spiders.
+ [I'll fetch some.] -> accept
+ [How large are these spiders?]
    Have you ever seen a dog?
    + + [I'll fetch it anyway.] -> accept
    + + [I need a moment.] -> END

= accept
~ advance("remedy")
~ give("potion", 2)
Three sprigs. The portal in the square takes you straight in, and another brings you back. Take these, and heal yourself before you need to.
-> END

=== delivery
Still glowing! And look at the frost on the roots. That is not weather, {player_name()}.
+ [Here you are.]
    {not take("moonleaf", 3): You had three a moment ago. -> END}
    ~ advance("remedy")
    ~ give("bow", 1)
    ~ give("potion", 1)
    This will mend the town, but not the cause. Brother Tam knows who is buried there.
    Have my mother's bow. Attack something that is straight ahead and out of reach, and you'll shoot it.
    -> END
