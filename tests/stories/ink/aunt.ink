VAR calls = 0
LIST seen = cat, dog
~ calls++
~ seen += dog
Call {calls}, the {first|second|third}. You have seen the {seen}.
* [Any sweets?]
    ~ give("coin", 1)
    -> END
+ [The attic?] -> attic

=== attic
Dust, for time {attic}.
* [Open the trunk.]
    ~ give("gem", 1)
* [Open the window.]
+ [Go down.]
- -> END
