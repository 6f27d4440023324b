Everything a hero needs, at prices a hero would be ashamed to haggle over.
-> stall

=== stall
You have {has("coin")} {has("coin") == 1:coin|coins}.
+ [Buy a potion, for 8.] -> buy("potion", 8)
+ [Buy bread, for 2.] -> buy("bread", 2)
+ {quest("harvest") == "done" && not has("sword") && not has("knights-blade")} [Buy a sword, for 5.] -> buy("sword", 5)
+ {quest("remedy") == "done" && has("moonleaf")} [Sell a moonleaf, for 3.]
    {take("moonleaf", 1):
        ~ give("coin", 3)
    }
    -> stall
+ [Goodbye.] -> END

=== buy(item, price)
{take("coin", price):
    ~ give(item, 1)
    A pleasure.
- else:
    Not for that, I'm afraid. I hear the slimes swallow coins.
}
-> stall
