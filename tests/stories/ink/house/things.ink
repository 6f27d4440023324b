=== cat(-> back)
* [Stroke the cat.] It allows this. -> back
+ {cat > 2} [Ignore the cat {&once|twice}.] -> back

=== clock(time, -> back)
+ {time % 2 == 0} [Read the clock.] It says {time}. -> back
