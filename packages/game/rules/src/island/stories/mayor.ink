// Save this file while the server runs, and the next conversation follows it. docs/rules.md lists the functions.
{
- quest("harvest") == "greet": -> welcome
- quest("harvest") == "sword": The smithy is on the south side of the square, behind the door with the iron sign. Tell Bram I sent you.
- quest("harvest") == "slimes": The windmill is north-west of here, behind the weaver's. Four of the things should do it.
- quest("harvest") == "report": -> thanks
- quest("king") == "return": -> crowning
- quest("king") == "done": {~Champion! The mill turns, the well runs sweet, and I have nothing left to worry about. It is very unsettling.|Have you seen the lighthouse? The stone circle? The peak? Every road out of town leads to something.}
- quest("king") == "": {quest("remedy") == "": Flour again, thanks to you. Stay as long as you like.|Ysolde knows more about this than I do. Do as she says.}
- else: A king, under our own hill, and he has never paid a penny in rates. Do be careful.
}
-> END

=== welcome
{player_name()}, is it? Welcome to Larkspur. You have the look of someone who is not afraid of jelly.
Slimes have come up out of the ground, and they are eating the mill's grain.
+ [I'll deal with them.] -> accept
+ [Where did they come from?]
    From under the old Barrow, I fear. Something down there has been pushing its neighbours out. But first things first: no grain, no bread.
    + + [I'll deal with them.] -> accept
    + + [Not just now.] -> END
+ [Not just now.] -> END

= accept
~ advance("harvest")
Splendid! But not with your hands. Bram will give you a sword: his smithy is behind you, across the square.
-> END

=== thanks
Is that slime on your boots? Then the grain is safe!
+ [Four fewer than there were.]
    ~ advance("harvest")
    ~ give("coin", 10)
    Take this from the town chest.
    {has_barrow(): Now, half the street has caught a chill from the well, and in summer too. Ysolde the apothecary has a notion why. Her door has the green sign.}
    -> END

=== crowning
You are alive! And that is… do put it down, it is freezing the flagstones.
+ [The Barrow King is dead. Again.]
    ~ take("cold-crown", 1)
    ~ advance("king")
    ~ give("crown", 1)
    There: a minute in the sun, and it is only gold. It would look absurd on me. Wear it, {player_name()}, Champion of Larkspur Isle!
    The island is yours to wander. The roads lead to the lake, the lighthouse, the stone circle and the peak.
    -> END
