import { join } from 'node:path';
import { formatId } from '@portalspace/common';
import { parseRecord, recordTypeOf, writeRecord } from '@portalspace/dat';
import { expect, test } from 'vitest';
import { runCliForJson } from '../support/cli.ts';
import { expected, FIXTURE, fixtureRecords } from '../support/fixture.ts';

const files = expected('files');

test.each(Object.keys(files))('dat ls gives the length and hash of every record of %s', async (name) => {
  const listed = await runCliForJson(['dat', 'ls', join(FIXTURE, name), '--json']);
  expect(listed).toEqual(files[name].records.map(({ id, length, sha256 }) => ({ id, length, sha256 })));
});

async function knownRecords() {
  const dats = await Promise.all(
    (['portal', 'cell'] as const).map(async (dat) =>
      [...(await fixtureRecords(dat))].map(([id, bytes]) => ({ dat, id, bytes, type: recordTypeOf(dat, id)! })),
    ),
  );
  return dats.flat().filter(({ type }) => type);
}

test('writing what was read gives the same bytes, for all sixteen types', async () => {
  const records = await knownRecords();
  const changed = records.filter(({ type, bytes }) =>
    Buffer.compare(writeRecord(type, parseRecord(type, bytes)), bytes),
  );
  expect(changed.map(({ id }) => formatId(id))).toEqual([]);
  expect(new Set(records.map(({ type }) => type)).size).toBe(16);
});

// A round trip cannot see two fields of one size change places. These are ACE's names for the fields, then ours.
const FIELD_NAMES = {
  GfxObj: `Surfaces:surfaces SortCenter:sortCenter Stippling:stippling SidesType:sides PosSurface:frontSurface
    VertexIds:vertexIds LeafIndex:index D:d PolygonId:polygon PortalIndex:portal`,
  Setup: `Parts:parts ParentIndex:parents DefaultScale:scales StepUpHeight:stepUp StepDownHeight:stepDown Height:height
    Radius:radius SortingSphere:sortingSphere SelectionSphere:selectionSphere Color:color Intensity:intensity
    Falloff:falloff ConeAngle:coneAngle DefaultAnimation:defaultAnimation DefaultScript:defaultScript
    DefaultMotionTable:defaultMotionTable DefaultSoundTable:defaultSoundTable DefaultScriptTable:defaultScriptTable`,
  Animation: `NumParts:numParts PosFrames:rootFrames Frames:frames HookType:type Direction:direction LeftX:leftX
    LeftY:leftY RightX:rightX RightY:rightY Start:start End:end Time:seconds Volume:volume Axis:omega USpeed:u VSpeed:v`,
  MotionTable: `DefaultStyle:defaultStyle StyleDefaults:styleDefaults Bitfield:rules Flags:flags AnimId:animationId
    LowFrame:low HighFrame:high Framerate:fps`,
  Palette: 'Colors:colors',
  SurfaceTexture: 'Textures:images',
  RenderSurface: 'Format:format DefaultPaletteId:paletteId',
  Surface: 'Type:type Translucency:translucency Luminosity:luminosity Diffuse:diffuse',
  Environment: 'Portals:portals PosSurface:frontSurface VertexIds:vertexIds LeafIndex:index D:d',
  GfxObjDegradeInfo: 'DegradeMode:mode MinDist:minDist IdealDist:idealDist MaxDist:maxDist',
  Scene: `ObjId:modelId BaseLoc:frame Freq:frequency DisplaceX:displaceX DisplaceY:displaceY MinScale:minScale
    MaxScale:maxScale MaxRotation:maxRotation MinSlope:minSlope MaxSlope:maxSlope Align:align WeenieObj:weenie`,
  Region: `LandDefs:land ZeroTimeOfYear:zeroTimeOfYear ZeroYear:zeroYear DayLength:dayLength DaysPerYear:daysPerYear
    BeginTime:beginTime EndTime:endTime BeginAngle:beginAngle EndAngle:endAngle TexVelocityX:texVelocityX
    TexVelocityY:texVelocityY Properties:properties Begin:begin DirBright:sunBright DirHeading:sunHeading
    DirPitch:sunPitch DirColor:sunColor AmbBright:ambientBright AmbColor:ambientColor MinWorldFog:fogNear
    MaxWorldFog:fogFar WorldFogColor:fogColor WorldFog:fogMode SkyObjReplace:overrides Scenes:scenes
    CornerTerrainMaps:cornerMaps SideTerrainMaps:sideMaps RoadMaps:roadMaps TexTiling:tiling RegionMisc:misc`,
  LandBlock: 'Terrain:terrain Height:height',
  LandBlockInfo: `NumCells:numCells Objects:objects NumLeaves:numLeaves OtherCellId:otherCell
    OtherPortalId:otherPortal StabList:visibleCells`,
  EnvCell: `CellStructure:structure PolygonId:polygon OtherCellId:otherCell OtherPortalId:otherPortal
    VisibleCells:visibleCells StaticObjects:objects`,
};

/** Every number under a field of that name, wherever it is. Sorted, because the two order their maps differently. */
function numbersUnder(name: string, value: unknown, inside = false): number[] {
  if (value === null || typeof value !== 'object') return inside && value !== null ? [Math.fround(Number(value))] : [];
  const entries = value instanceof Map ? [...value] : Object.entries(value);
  return entries.flatMap(([key, item]) => numbersUnder(name, item, inside || key === name)).toSorted((a, b) => a - b);
}

test('parsed fields have the values that ACE reads', async () => {
  const answers = expected('records');
  const byDat = { portal: answers['client_portal.dat'], cell: answers['client_cell_1.dat'] };
  const withValues = new Set();
  for (const { dat, id, type, bytes } of await knownRecords()) {
    const answer = byDat[dat][formatId(id)];
    if (!answer || type === 'Wave') continue; // a Wave has no numbers, only bytes
    const record = parseRecord(type, bytes);
    for (const pair of FIELD_NAMES[type].split(/\s+/)) {
      const [theirs, ours] = pair.split(':');
      const values = numbersUnder(ours, record).map((value) => value + 0);
      expect(values, `${formatId(id)} ${pair}`).toEqual(numbersUnder(theirs, answer.fields).map((value) => value + 0));
      if (values.length > 0) withValues.add(`${type} ${pair}`);
    }
  }
  expect(withValues.size).toBe(Object.values(FIELD_NAMES).join(' ').split(/\s+/).length);
});
