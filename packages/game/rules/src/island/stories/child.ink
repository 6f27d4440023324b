VAR guessed = false

{guessed: I haven't thought of another one yet. {quest("king") == "done": Can I try on the crown?} -> END}
I know a riddle, and if you get it you can have my treasure. What has a bed but never sleeps, and a mouth but never eats?
+ [The Barrow King.] No! He's got a throne.
+ [A river.]
    ~ guessed = true
    ~ give("coin", 3)
    Somebody told you! Here, then.
+ [The mayor.] No! He eats all the time.
- -> END
