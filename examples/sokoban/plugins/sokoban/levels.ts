/** By a crate's letter. Its pad has the same letter as a capital. */
export const COLORS: Record<string, string> = { o: '#ffb347', r: '#ff5a4f', b: '#4fa3ff', g: '#63d471' };

export interface Level {
  name: string;
  /** North is up. `#` is a wall, `.` is floor, and the first forklift starts at `@`. */
  map: string;
}

export const LEVELS: Level[] = [
  {
    name: 'First day',
    map: `
      #####
      #.O.#
      #...#
      #.o.#
      #...#
      #.@.#
      #####`,
  },
  {
    name: 'Round the corner',
    map: `
      #######
      #....R#
      #..####
      #b.r.B#
      #..####
      #@.#
      ####`,
  },
  {
    name: 'Last in, first out',
    map: `
      ########
      ###R##r#
      ###B##g#
      ###G##b#
      #......#
      #.@....#
      ########`,
  },
  {
    name: 'Gridlock',
    map: `
      #########
      #RB.#.GO#
      #...#...#
      ##g###r##
      #...o...#
      #.#...#.#
      #b..@...#
      #########`,
  },
];
