import { writeFile } from 'node:fs/promises';
import { mixBits } from '@portalspace/space';
import { Glb } from '../../../../tests/models/glbs.ts';

const HALF_METERS = 50;
const BLOCKS = 400;
/** The spawn point, in the middle, has this much room. */
const CLEAR_METERS = 2;
/** Counter-clockwise from outside. A corner's bits are glTF's x, y and z. */
const FACES = ['0231', '4576', '0154', '2673', '0462', '1375'];

function addBox(glb: Glb, least: number[], greatest: number[]): void {
  const corners = Array.from({ length: 8 }, (_, bits) =>
    least.map((low, axis) => (bits & (1 << axis) ? greatest[axis] : low)),
  );
  const indices = FACES.flatMap((face) => [0, 1, 2, 0, 2, 3].map((corner) => Number(face[corner])));
  glb.node().setMesh(glb.mesh({ POSITION: ['VEC3', corners.flat()] }, indices));
}

/** A level for a match: a floor 100 m square, strewn with blocks. */
export async function writeArena(file: string): Promise<void> {
  const glb = new Glb();
  addBox(glb, [-HALF_METERS, -1, -HALF_METERS], [HALF_METERS, 0, HALF_METERS]);
  for (let block = 0; block < BLOCKS; block++) {
    const [x, z, height] = [1, 2, 3].map((axis) => mixBits(4 * block + axis) / 2 ** 31 - 1);
    const [east, south] = [x, z].map((share) => share * (HALF_METERS - 1));
    if (Math.hypot(east, south) > CLEAR_METERS + 1)
      addBox(glb, [east - 0.7, 0, south - 0.7], [east + 0.7, 1.5 + height, south + 0.7]);
  }
  glb.node('spawn');
  await writeFile(file, await glb.bytes());
}
