;; What build-lua.ts adds to Lua's WebAssembly. A name such as $realloc stands for the function that is exported under it.

;; One unit is a lap of any loop, which is about one Lua instruction, or a call in C, or 16 bytes copied, or 64 allocated.
(global $fuel (export "fuel") (mut i32) (i32.const 0))
(global $usedBytes (export "usedBytes") (mut i32) (i32.const 0))
(global $bytesMax (export "bytesMax") (mut i32) (i32.const 0))
;; Whether the last request for more memory was refused.
(global $isStarved (export "isStarved") (mut i32) (i32.const 0))

(export "hostCall" (func $hostCall))
(export "hostResume" (func $hostResume))
(export "hostHook" (func $hostHook))

(func $spend (export "spend") (param $units i32)
  (global.set $fuel (i32.sub (global.get $fuel) (local.get $units)))
  (if (i32.lt_s (global.get $fuel) (i32.const 0)) (then (call $exhausted))))

(func $meteredCopy (param $to i32) (param $from i32) (param $bytes i32)
  (call $spend (i32.shr_u (local.get $bytes) (i32.const 4)))
  (memory.copy (local.get $to) (local.get $from) (local.get $bytes)))

(func $meteredFill (param $to i32) (param $value i32) (param $bytes i32)
  (call $spend (i32.shr_u (local.get $bytes) (i32.const 4)))
  (memory.fill (local.get $to) (local.get $value) (local.get $bytes)))

;; A lua_Alloc. For a new block, Lua passes the kind of object in place of the old size.
(func (export "allocate") (param $unused i32) (param $block i32) (param $old i32) (param $new i32) (result i32)
  (local $moved i32)
  (if (i32.eqz (local.get $block)) (then (local.set $old (i32.const 0))))
  (if (i32.gt_u (local.get $new) (local.get $old))
    (then
      (global.set $isStarved (i32.const 1))
      (if (i32.gt_u (i32.sub (local.get $new) (local.get $old)) (i32.sub (global.get $bytesMax) (global.get $usedBytes)))
        (then (return (i32.const 0))))
      (call $spend (i32.add (i32.const 24) (i32.shr_u (i32.sub (local.get $new) (local.get $old)) (i32.const 6))))))
  (if (local.get $new)
    (then
      (local.set $moved (call $realloc (local.get $block) (local.get $new)))
      (if (i32.eqz (local.get $moved)) (then (return (i32.const 0))))
      (global.set $isStarved (i32.const 0)))
    (else (call $free (local.get $block))))
  (global.set $usedBytes (i32.add (global.get $usedBytes) (i32.sub (local.get $new) (local.get $old))))
  (local.get $moved))

;; These spare JavaScript the BigInts that Lua's 64-bit integers would take.
(func (export "pushInteger") (param $L i32) (param $value f64)
  (call $lua_pushinteger (local.get $L) (i64.trunc_f64_s (local.get $value))))
(func (export "getAt") (param $L i32) (param $table i32) (param $index i32) (result i32)
  (call $lua_rawgeti (local.get $L) (local.get $table) (i64.extend_i32_s (local.get $index))))
(func (export "setAt") (param $L i32) (param $table i32) (param $index i32)
  (call $lua_rawseti (local.get $L) (local.get $table) (i64.extend_i32_s (local.get $index))))
