/** Two rooms below, and a bedroom up the stairs. The door is in the middle of the top. */
export const HOUSE = {
  storeys: [
    { rows: ['+W-W-D-W+W+', '|. . . p|k|', '|       | |', 'W. . . .D.|', '|       +-+', '|. > > .|', '+-------+'] },
    { rows: ['+W-W-W-W+', '|. . . b|', '|       |', '|. . . .|', '|       |', '|. . . .|', '+-------+'] },
  ],
};

export const HUT = { storeys: [{ rows: ['+D--+', '|. .|', '|   |', '|. .|', '+---+'] }] };

export const MOSSY = {
  meters: 2,
  layers: [
    { type: 'bricks', colors: ['#c22', '#d33'] },
    { type: 'noise', colors: ['#383'], cover: 0.2 },
  ],
};

export const work = (kind: string, key: string, before, after) => ({ type: 'work', kind, key, before, after });
