{&I had a pike on the line at the jetty yesterday, as long as this bench.|Did I say as long as the bench? As long as the inn.|The lake is out along the road, if you fancy it. Further on there's the lighthouse, and the whole sea.}
+ [What happened to the pike?]
    It looked at me, I looked at it, and we agreed to say no more about it.
+ [Good fishing.]
- -> END
