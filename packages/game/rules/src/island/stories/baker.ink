VAR loaves_given = 0

{
- loaves_given == 0:
    ~ loaves_given++
    ~ give("bread", 2)
    A new face! Have a loaf. Have two. They're good for bruises, taken internally.
- loaves_given == 1 && quest("harvest") == "done":
    ~ loaves_given++
    ~ give("bread", 3)
    You saved my flour! The first batch is yours.
- else: {~Up at four, every day of my life, and people ask why I'm round.|The secret is butter. The other secret is more butter.}
}
-> END
