import { PICTURE_SIDE_MAX, PICTURE_SIZE } from '@portalspace/protocol';
import type { PictureOptions } from '@portalspace/sdk';
import { type Point, WORLD_REACH_METERS } from '@portalspace/space';
import { Command, InvalidArgumentError, Option } from 'commander';
import { type Flags, settingOptions } from '../serve/settings.ts';
import { worldOption } from './data.ts';

export type RenderFlags = Flags & Omit<PictureOptions, 'eye'> & { eye: Point; cell?: number; out: string };

/** Room to look back at any world from beyond its edge. */
const METERS_MAX = 1.02 * WORLD_REACH_METERS;

function parsePoint(text: string): Point {
  const numbers = text.split(',').map((part) => (part.trim() ? Number(part) : NaN));
  if (numbers.length !== 3 || !numbers.every((meters) => Math.abs(meters) <= METERS_MAX))
    throw new InvalidArgumentError('Give a point on the map as X,Y,Z in metres, such as 1500,-20.5,40.');
  const [x, y, z] = numbers;
  return { x, y, z };
}

function parseCell(text: string): number {
  if (/^(?:0x[\da-f]+|\d+)$/i.test(text) && Number(text) <= 0xffffffff) return Number(text);
  throw new InvalidArgumentError('Give an id such as 0xA9B40100.');
}

function parseSize(text: string): PictureOptions['size'] {
  const [width, height] = /^(\d+)[x×](\d+)$/i.exec(text)?.slice(1).map(Number) ?? [0, 0];
  if ([width, height].every((side) => side >= 1 && side <= PICTURE_SIDE_MAX)) return { width, height };
  throw new InvalidArgumentError(
    `Give WIDTHxHEIGHT, such as 640x480, with from 1 to ${PICTURE_SIDE_MAX} pixels a side.`,
  );
}

function parseTime(text: string): number {
  const match = /^([01]?\d|2[0-3]):([0-5]\d)$/.exec(text);
  if (match) return Number(match[1]) + Number(match[2]) / 60;
  throw new InvalidArgumentError('Give a time from 00:00 to 23:59.');
}

export function renderCommand(): Command {
  const { width, height } = PICTURE_SIZE;
  const command = new Command('render')
    .description('Draw a picture of a world, with no browser or GPU.')
    .requiredOption('--eye <x,y,z>', 'where the picture is taken from, in metres', parsePoint)
    .requiredOption('--target <x,y,z>', 'the point in its middle', parsePoint)
    .requiredOption('--out <file>', 'the PNG file to write')
    .option('--cell <id>', "the eye's room (default: the one that holds it, if any)", parseCell)
    .option('--size <WxH>', `in pixels, up to ${PICTURE_SIDE_MAX} a side (default: ${width}x${height})`, parseSize)
    .option('--time <HH:MM>', 'the time of day (default: that of a new world)', parseTime)
    .addOption(new Option('--shading <kind>', "textures' colours, with no light, fog or water").choices(['flat']))
    .addOption(worldOption())
    .action(async (flags: RenderFlags) => (await import('../pictures/command.ts')).renderToFile(flags));
  for (const option of settingOptions(['dats', 'data', 'database', 'plugins', 'bare', 'spawn']))
    command.addOption(option);
  return command;
}
