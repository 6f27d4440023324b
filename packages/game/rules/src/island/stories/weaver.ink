{hour() >= 16 || hour() < 9: I work best by lamplight. Mind the wool.|I come out for the flowers. You can't dye a blue until you've looked at one properly.}
{
- quest("king") == "done": I'm putting you in a tapestry. Hold still. No, more heroic.
- else: My sister weaves in Fernside, out in the woods. There's a ring of stones in that forest that hums.
}
-> END
