{
- quest("king") == "ask": -> legend
- quest("king") == "lever" || quest("king") == "fight": When he calls on you to kneel, get out of the ring of frost. And take a friend, if you have one.
- quest("king") == "done": He sleeps, for now. He has a way of getting up again, so do look in on him from time to time.
- else: {~Peace be with you. It has been in short supply.|I ring the bell on the hour. Nobody has asked me to stop.}
}
-> END

=== legend
Frost on the roots? Then he is awake. The Barrow King ruled here six hundred years ago, and has never accepted that he stopped.
+ [How do I reach him?]
- His hall is three levels down, behind a gate. The monks hid its lever in their library, on the second.
When he calls on you to kneel, a ring of frost will rise. Be outside it.
+ [I'll put him back to bed.]
    ~ advance("king")
    ~ give("shield", 1)
    ~ heal(100)
    Then take the chapel's shield, and my blessing. Bring his crown to the mayor, or he will only put it on again.
+ [I'm not ready.]
- -> END
