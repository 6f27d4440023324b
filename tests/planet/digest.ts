// Runs in Node and in a browser alike.
import { createPlanet, PLANET_METERS } from '@portalspace/planet';
import { boundsAround, chunkAt, createRandom, mixBits } from '@portalspace/space';

/** JSON has every bit of a number. */
function hashOf(value: unknown) {
  const text = JSON.stringify(value, (_, each) => (ArrayBuffer.isView(each) ? Array.from(each as Uint8Array) : each));
  let hash = 0;
  for (let at = 0; at < text.length; at++) hash = mixBits(hash ^ text.charCodeAt(at)) + at;
  return hash.toString(16);
}

/** Of the natural land all over a planet, and of whole chunks: in the first town, on a road out of it, and far away. */
export async function digestPlanet(seed: number) {
  const { land, works, source } = createPlanet({ type: 'planet', version: 1, seed });
  const random = createRandom(seed);
  const points = Array.from({ length: 400 }, () => [PLANET_METERS * random(), PLANET_METERS * random()] as const);
  const { spawn, places } = works.start();
  const route = (await source.roads!.route(spawn, [...places.values()][2]))!;
  const [x, y] = points.findLast((point) => land.heightAt(...point) > 600)!;
  const chunks = [];
  for (const place of [spawn, route[route.length >> 1], { x, y }])
    chunks.push(await source.loadChunk(chunkAt(place.x, place.y)));
  return {
    land: hashOf(points.map((point) => [land.heightAt(...point), land.waterAt(...point), land.airAt(...point)])),
    towns: hashOf([spawn, [...places], await source.roads!.streetsIn(boundsAround(spawn, 500))]),
    roads: hashOf(route),
    ground: hashOf(chunks.map(({ ground }) => ground!.exact)),
    chunks: hashOf(chunks),
  };
}
