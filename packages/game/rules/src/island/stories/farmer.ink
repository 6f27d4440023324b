{
- quest("harvest") == "slimes": That's them, by the mill, the wobbling devils. Get in close and swing. Whatever they've swallowed is yours.
- quest("harvest") == "done" || quest("harvest") == "report": They keep coming back, but they've learnt some manners. And there's nothing in the barn, whatever you've heard.
- else: Forty years I've fought crows. Crows I understand. But how do you frighten a pudding?
}
-> END
