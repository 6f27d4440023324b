import type { DayGroup, Region } from '@portalspace/dat';
import { rgbOf } from '@portalspace/space';
import { CLEAR_WEATHER, type Sky, type SkyKey, type SkyOverride, type Weather } from '@portalspace/space/scene';

/** Drawn after the world, or a weather layer. */
const NOT_A_BACKDROP = 0x1 | 0x4;

/** The record's shares are percentages, and a key that gives none has 0 or less. */
function convertOverride({
  modelId,
  rotate,
  transparent,
  luminosity,
  maxBright,
}: DayGroup['keys'][number]['overrides'][number]): SkyOverride {
  return {
    modelId,
    rotate,
    transparency: transparent >= 0 ? transparent / 100 : undefined,
    luminosity: luminosity > 0 ? luminosity / 100 : undefined,
    diffuse: maxBright > 0 ? maxBright / 100 : undefined,
  };
}

function convertWeather({ keys, objects }: DayGroup): Weather {
  const backdrops = [...objects.entries()].filter(([, { properties }]) => !(properties & NOT_A_BACKDROP));
  const converted = keys.map((key): SkyKey => ({
    begin: key.begin,
    sunBrightness: key.sunBright,
    sunHeading: key.sunHeading,
    sunPitch: key.sunPitch,
    sunColor: rgbOf(key.sunColor),
    ambientBrightness: key.ambientBright,
    ambientColor: rgbOf(key.ambientColor),
    fogColor: rgbOf(key.fogColor),
    fog: key.fogMode ? { nearMeters: key.fogNear, farMeters: key.fogFar } : undefined,
    overrides: backdrops.map(([index]) => {
      const override = key.overrides.find(({ objectIndex }) => objectIndex === index);
      return override && convertOverride(override);
    }),
  }));
  return {
    keys: keys.length > 0 ? converted : CLEAR_WEATHER.keys,
    objects: backdrops.map(([, { modelId, beginTime, endTime, beginAngle, endAngle, texVelocityX, texVelocityY }]) => ({
      modelId,
      beginTime,
      endTime,
      beginAngle,
      endAngle,
      scroll: [texVelocityX, texVelocityY],
    })),
  };
}

export const skyOf = ({ sky }: Pick<Region, 'sky'>): Sky =>
  sky?.dayGroups.length ? sky.dayGroups.map(convertWeather) : [CLEAR_WEATHER];
