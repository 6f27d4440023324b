// What an uploaded avatar must keep within: the host's budgets, and its own licence.
import { oneLine } from '@portalspace/common';
import type { CompiledModel } from '@portalspace/gltf';
import { AVATAR_LIMITS, shorten } from '@portalspace/protocol';
import { clamp, type VrmMeta } from '@portalspace/space';

/** Metres. One outside these is scaled to the nearer, so that nobody is too small to see or fills the street. */
const HEIGHT = { min: 1, max: 2.1 };
const RADIUS_MAX = 2;
/** In its own radii at rest. Lying down takes about two. */
const REACH_MAX = 5;
const TEXT_LENGTH_MAX = 80;
const URL_LENGTH_MAX = 400;
const IF_AUTHOR = 'If it is yours, change that in its licence settings and export it again';

function faultInLicence({ avatarPermission, allowRedistribution }: VrmMeta): string | undefined {
  const who = { onlyAuthor: 'its author', onlySeparatelyLicensedPerson: 'those with a separate licence', everyone: '' };
  const faults = [
    who[avatarPermission] && `lets only ${who[avatarPermission]} use it as an avatar, which this server cannot check`,
    !allowRedistribution && 'does not allow redistribution, and everyone who sees an avatar is sent a copy',
  ].filter(Boolean);
  return faults.length > 0 ? `its licence ${faults.join('. It also ')}. ${IF_AUTHOR}` : undefined;
}

function faultInBudgets({ summary, images, model }: CompiledModel): string | undefined {
  const counts: [what: string, count: number, most: number][] = [
    ['triangles', summary.triangles, AVATAR_LIMITS.triangles],
    ['textures', images.length, AVATAR_LIMITS.textures],
    ['bones', model.joints.length, AVATAR_LIMITS.bones],
    ['spring bones', model.figure?.springs?.length ?? 0, AVATAR_LIMITS.springs],
  ];
  const over = counts.flatMap(([what, count, most]) =>
    count > most ? `${count.toLocaleString('en')} ${what}, where ${most.toLocaleString('en')} are allowed` : [],
  );
  return over.length > 0 ? `it has ${over.join(', and ')}. Reduce them when you export it` : undefined;
}

/** It completes "This avatar cannot be used: …". */
export function faultInAvatar(compiled: CompiledModel): string | undefined {
  const { summary, missingBones, model } = compiled;
  if (!summary.vrm) return 'it is not a VRM file. Export it as VRM 0.x or 1.0';
  if (summary.triangles === 0) return 'it has no triangles';
  if (missingBones.length > 0) return `it lacks the bones ${missingBones.join(', ')}, so it cannot walk`;
  if (model.reach > REACH_MAX * model.radius)
    return `its own animations or shape keys take it over ${REACH_MAX} times its size. Export it without them`;
  return faultInLicence(summary.vrm) ?? faultInBudgets(compiled);
}

export function scaleOf({ model: { center, radius } }: CompiledModel): number {
  // It stands on its origin, with its middle halfway up.
  const height = center[2] + Math.min(radius, Math.abs(center[2])) || 2 * radius || 1;
  return clamp(Math.min(clamp(height, HEIGHT.min, HEIGHT.max) / height, RADIUS_MAX / radius), 1e-6, 1e4);
}

const tidy = (text = '', lengthMax = TEXT_LENGTH_MAX): string => shorten(oneLine(text), lengthMax);

/** The file's own words, each cut to one short line. */
export function creditOf(meta: VrmMeta): { title: string; credit: string } {
  const title = tidy(meta.name) || 'Untitled';
  const authors = tidy(meta.authors.join(', '));
  const named = meta.licenseName === 'Other' ? '' : tidy(meta.licenseName);
  const licence = [named, tidy(meta.licenseUrl, URL_LENGTH_MAX), tidy(meta.otherLicenseUrl, URL_LENGTH_MAX)];
  const notes = [tidy(meta.copyright), ...licence].filter(Boolean).join('; ');
  return { title, credit: `${title}${authors && `, by ${authors}`}${notes && ` (${notes})`}` };
}
