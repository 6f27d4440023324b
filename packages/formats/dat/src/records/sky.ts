import { f32, f64, type Layout, list, struct, u32 } from '../layout.ts';

/** Times are fractions of the day, angles degrees. */
export interface SkyObject {
  beginTime: number;
  endTime: number;
  beginAngle: number;
  endAngle: number;
  texVelocityX: number;
  texVelocityY: number;
  modelId: number;
  scriptId: number;
  /** 0x1: drawn after the world. 0x4: a weather layer. */
  properties: number;
}

/** `transparent`, `luminosity` and `maxBright` are percentages. */
export interface SkyOverride {
  objectIndex: number;
  modelId: number;
  rotate: number;
  transparent: number;
  luminosity: number;
  maxBright: number;
}

/** The light at one time of day. Colours are 0xAARRGGBB. */
export interface SkyKey {
  begin: number;
  sunBright: number;
  sunHeading: number;
  sunPitch: number;
  sunColor: number;
  ambientBright: number;
  ambientColor: number;
  fogNear: number;
  fogFar: number;
  fogColor: number;
  fogMode: number;
  overrides: SkyOverride[];
}

/** One kind of weather. */
export interface DayGroup {
  chance: number;
  name: string;
  objects: SkyObject[];
  keys: SkyKey[];
}

export interface Sky {
  tickSize: number;
  lightTickSize: number;
  dayGroups: DayGroup[];
}

const skyObject = struct<SkyObject>({
  beginTime: f32,
  endTime: f32,
  beginAngle: f32,
  endAngle: f32,
  texVelocityX: f32,
  texVelocityY: f32,
  modelId: u32,
  scriptId: u32,
  properties: u32,
});

const skyOverride = struct<SkyOverride>({
  objectIndex: u32,
  modelId: u32,
  rotate: f32,
  transparent: f32,
  luminosity: f32,
  maxBright: f32,
});

const skyKey = struct<SkyKey>({
  begin: f32,
  sunBright: f32,
  sunHeading: f32,
  sunPitch: f32,
  sunColor: u32,
  ambientBright: f32,
  ambientColor: u32,
  fogNear: f32,
  fogFar: f32,
  fogColor: u32,
  fogMode: u32,
  overrides: list(skyOverride),
});

export function sky(text: Layout<string>): Layout<Sky> {
  const dayGroup = struct<DayGroup>({ chance: f32, name: text, objects: list(skyObject), keys: list(skyKey) });
  return struct<Sky>({ tickSize: f64, lightTickSize: f64, dayGroups: list(dayGroup) });
}
