// Chance, counting and arithmetic.
VAR purse = 10.0
VAR debt = -2.0
VAR rounds = 0
VAR prize = 0
VAR next = -> stalls.coconuts
LIST bag = (ribbon), whistle, goldfish, toffee
LIST weather = sun, drizzle
VAR won = ()

The fair is {~loud|louder|muddy|thinning out}, 1.0, 2.0 and 3.0 shillings a go.
+ [Go in.] -> stalls

=== stalls
~ rounds++
~ temp half = rounds / 2.0
~ temp whole = 4.0
{&Drums|Pipes|Bells} and {shuffle: smoke|sugar|straw|rain}. {!First time.|Second time.}
You have {purse / 4}, owe {7 / debt}, and carry {bag}. Half is {half}. The prize is {prize}.
Turn {TURNS()}: {TURNS_SINCE(-> wheel)} since the wheel, {READ_COUNT(-> coconuts)} shies, {7 / 2.0} and {7 / -2.0}.
+ [Spin the wheel.] Sevenths: {7 / whole}. -> wheel
+ [Try your luck.] -> next
+ {bag != ()} [Give something away.]
    ~ temp gift = LIST_RANDOM(bag)
    ~ bag -= gift
    ~ won = gift
    ~ won -= gift
    Away goes the {gift}. You lack {LIST_INVERT(bag)}, of {LIST_ALL(won)}.
* (told) [Have your fortune told.] {RANDOM(1, 1000)} children.
* {told} [Ask for your money back.]
    ~ prize = "an apology"
    ~ note("refund")
+ {rounds > 3} [Go home.] You were told {told} fortunes, and won of {LIST_ALL(won)}. -> END
- -> stalls

= coconuts
~ purse += 1.0
~ debt = debt * 2
~ next = -> wheel
{shuffle once: Missed.|Grazed.|Hit.}
-> stalls

=== wheel
~ bag += bag(RANDOM(1, 4))
~ weather = LIST_RANDOM(LIST_ALL(weather))
~ next = -> stalls.coconuts
It stops at {RANDOM(1, 36)}, in the {weather}.
-> stalls
