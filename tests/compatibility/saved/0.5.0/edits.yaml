format: portalspace-edits
version: 1
landblocks:
  - landblock: 0xA9B4
    ground:
      - { vertex: [5, 6], height: 60, type: 1, road: 1, scenery: 2 }
    placements:
      - key: "built:5d1c09a7e2b4"
        archetype: door
        position: { cell: 0xA9B4001C, x: 32543, y: 34655, heading: 90 }
        traits: { name: Gate }
        props: { locked: true }
    removed:
      - "ace:0x7A9B4001"
prefabs:
  - name: Camp
    pieces:
      - archetype: prop
        offset: { x: 0, y: -1.5 }
        traits: { model: "bundled:chest" }
