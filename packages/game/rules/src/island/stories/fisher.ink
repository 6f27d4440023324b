{quest("voyage") == "report": -> thanks}
{&I had a pike on the line at the jetty yesterday, as long as this bench.|Did I say as long as the bench? As long as the inn.|The lake is out along the road, if you fancy it. Further on there's the lighthouse, and the whole sea.}
+ {has_voyage() && quest("voyage") == ""} [Is there anything out on the lake?] -> errand
+ [What happened to the pike?]
    It looked at me, I looked at it, and we agreed to say no more about it.
+ [Good fishing.]
- -> END

=== errand
Gull Rock, and what's left of my grandfather's ship. The beacon went out, and he found the rock without it.
Take my boat from the jetty and light the thing, and you can keep whatever is in his chest.
+ [I'll light it.]
    ~ start_quest("voyage")
    Leave the boat where you like. She finds her own way home.
    -> END
+ [Another day.] -> END

=== thanks
~ advance("voyage")
~ give("coin", 15)
I saw the light from here, {player_name()}! Take this for your trouble, and wear his hat in better luck than he did.
-> END
