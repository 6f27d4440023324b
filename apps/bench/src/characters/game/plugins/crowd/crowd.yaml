parameters:
  hello: trigger
  pain: { min: 0, max: 1 }
start: move
states:
  move:
    blend: speed
    clips: [{ clip: idle }, { clip: walk }, { clip: run }]
layers:
  - mask: [rightShoulder]
    start: none
    states: { none: {}, wave: { clip: wave } }
    transitions:
      - { from: none, to: wave, when: { hello: true } }
      - { from: wave, to: none, after: 1 }
  - additive: true
    mask: [spine]
    weight: pain
    states: { flinch: { clip: hurt, loop: true } }
events:
  walk: { footstep: [0.25, 0.75] }
  run: { footstep: [0.25, 0.75] }
