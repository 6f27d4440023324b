// Threads, tunnels, references and fallback choices.
INCLUDE house/rooms.ink
VAR nerve = 3
VAR lamp = false

The door is {ajar|still ajar}. # a tag
+ [Step inside.]
- (porch) You wipe your feet<>
<> {porch} times.
-> hall(nerve) ->
You are out again, with {nerve} nerve.
* [Run.] -> END
* "Never again," you say[.], and mean it. -> END
+ -> END

=== hall(ref courage)
~ temp steps = 0
- (again)
~ steps++
The hall, after {steps} steps. {describe(courage)}
<- cat(-> again)
<- clock(steps, -> again)
* [Take the lamp.]
    ~ lamp = true
    ~ note("lamp")
    It is heavy.
+ [Go down.] -> cellar(courage) ->
+ [Open it.] A cupboard.
+ [Open it.] A window.
+ {steps > 3} [Leave, of {CHOICE_COUNT()} things to do.] ->->
- -> again

=== function describe(courage)
{
- courage > 3: You whistle.
- courage < 0: You shake.
- else: ~ return "You listen."
}
