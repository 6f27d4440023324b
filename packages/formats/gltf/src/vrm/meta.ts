// Who made a VRM, and what they allow. Whatever a file does not clearly allow is not allowed.
import type { VrmMeta } from '@portalspace/space';
import { fields, flag, listOf, text, type VrmFile, word } from './json.ts';

const CURRENT = fields({
  meta: fields({
    name: text,
    authors: listOf(text),
    copyrightInformation: text,
    licenseUrl: text,
    otherLicenseUrl: text,
    avatarPermission: word('onlyAuthor', 'onlySeparatelyLicensedPerson', 'everyone'),
    commercialUsage: word('personalNonProfit', 'personalProfit', 'corporation'),
    creditNotation: word('required', 'unnecessary'),
    modification: word('prohibited', 'allowModification', 'allowModificationRedistribution'),
    allowRedistribution: flag,
    allowExcessivelyViolentUsage: flag,
    allowExcessivelySexualUsage: flag,
    allowPoliticalOrReligiousUsage: flag,
    allowAntisocialOrHateUsage: flag,
  }),
});

/** The spelling is the specification's. */
const EARLY = fields({
  meta: fields({
    title: text,
    author: text,
    allowedUserName: word('OnlyAuthor', 'ExplicitlyLicensedPerson', 'Everyone'),
    violentUssageName: text,
    sexualUssageName: text,
    commercialUssageName: text,
    licenseName: text,
    otherLicenseUrl: text,
    otherPermissionUrl: text,
  }),
});
const EARLY_PERMISSIONS = {
  OnlyAuthor: 'onlyAuthor',
  ExplicitlyLicensedPerson: 'onlySeparatelyLicensedPerson',
  Everyone: 'everyone',
} as const;

function readCurrent(extension: unknown): VrmMeta {
  const {
    copyrightInformation,
    allowExcessivelyViolentUsage,
    allowExcessivelySexualUsage,
    allowPoliticalOrReligiousUsage,
    allowAntisocialOrHateUsage,
    ...same
  } = CURRENT.parse(extension).meta;
  return {
    version: '1.0',
    ...same,
    copyright: copyrightInformation || undefined,
    licenseUrl: same.licenseUrl || undefined,
    otherLicenseUrl: same.otherLicenseUrl || undefined,
    allowViolence: allowExcessivelyViolentUsage,
    allowSexual: allowExcessivelySexualUsage,
    allowPoliticalOrReligious: allowPoliticalOrReligiousUsage,
    allowAntisocialOrHate: allowAntisocialOrHateUsage,
  };
}

/** VRoid Hub gives a file the licence `Other`, and writes the terms in the query of that licence's address. */
function hubTermsOf(url: string): URLSearchParams {
  return new URLSearchParams(/^https:\/\/hub\.vroid\.com\/license\?(.*)/.exec(url)?.[1]);
}

function readEarly(extension: unknown): VrmMeta {
  const { meta } = EARLY.parse(extension);
  const { licenseName } = meta;
  const hub = hubTermsOf(licenseName === 'Other' ? meta.otherLicenseUrl : '');
  const isCommons = /^CC(?:0|_BY(?:_NC)?(?:_SA|_ND)?)$/.test(licenseName);
  const allowRedistribution = isCommons || hub.get('redistribution') === 'allow';
  const mayModify = isCommons ? !licenseName.endsWith('_ND') : hub.get('modification') === 'allow';
  return {
    version: '0.x',
    name: meta.title,
    authors: meta.author ? [meta.author] : [],
    licenseName: licenseName || undefined,
    otherLicenseUrl: meta.otherLicenseUrl || meta.otherPermissionUrl || undefined,
    avatarPermission: EARLY_PERMISSIONS[meta.allowedUserName],
    commercialUsage: meta.commercialUssageName === 'Allow' ? 'corporation' : 'personalNonProfit',
    creditNotation: licenseName === 'CC0' || hub.get('credit') === 'unnecessary' ? 'unnecessary' : 'required',
    modification: mayModify
      ? allowRedistribution
        ? 'allowModificationRedistribution'
        : 'allowModification'
      : 'prohibited',
    allowRedistribution,
    allowViolence: meta.violentUssageName === 'Allow',
    allowSexual: meta.sexualUssageName === 'Allow',
    allowPoliticalOrReligious: false,
    allowAntisocialOrHate: false,
  };
}

export function readMeta({ early, current }: VrmFile): VrmMeta | undefined {
  return current ? readCurrent(current) : early ? readEarly(early) : undefined;
}
