INCLUDE house/things.ink

=== cellar(ref courage)
~ temp depth = courage * 10
- (stairs) {lamp: Shadows|Darkness}, {depth} feet down.
* [Call out.]
    Nothing.
    * * [Again.] -> echo -> stairs
    * * [Wait.]
    - - ~ courage--
* (barrel) [Look in the barrel.]
    ~ courage++
    ~ note("apple")
* {barrel} {TURNS_SINCE(-> barrel) > 0} [Look again.] Empty.
+ -> up
- -> stairs

= up
You climb back, having been here {cellar} times.
->->

=== echo
Something answers.
+ [Listen.] It is you.
+ [Cover your ears.]
- ->->
