{
- quest("harvest") == "greet" || quest("harvest") == "sword": Nobody goes through the portal without a sword. Captain's orders, and I'm the captain. See the mayor.
- else: {Mind how you go.|Still in one piece?|Back again?}
}
-> questions

=== questions
+ [What if I fall in a fight?]
    You wake here in the square, or at the Barrow's door, with a headache and everything you owned. Nobody knows why. We try not to ask.
    -> questions
+ [Can friends fight beside me?]
    They should. Whoever stands near you shares the credit, every chest has enough for all, and you can hand things over from your pack.
    -> questions
+ [Goodbye.] -> END
