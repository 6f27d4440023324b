import type { Expression, Gaze, GazeRange } from '@portalspace/space';
import type { z } from 'zod';
import type { Dials } from '../dials.ts';
import { expectWithin } from '../limits.ts';
import type { Morphs } from '../morphs.ts';
import { fields, flag, index, listOf, number, numbers, recordOf, text, type VrmFile, word } from './json.ts';
import { toLinear } from './toon.ts';

const override = word('none', 'block', 'blend');
const EXPRESSION = fields({
  /** In a VRM animation, the node whose x is its weight. */
  node: index,
  isBinary: flag,
  morphTargetBinds: listOf(fields({ node: index, index, weight: number(1) })),
  materialColorBinds: listOf(fields({ material: index, type: text, targetValue: numbers(1, 1, 1, 1) })),
  textureTransformBinds: listOf(fields({ material: index, scale: numbers(1, 1), offset: numbers(0, 0) })),
  overrideBlink: override,
  overrideMouth: override,
  overrideLookAt: override,
});
type Declared = z.output<typeof EXPRESSION>;

const range = fields({ inputMaxValue: number(90), outputScale: number(NaN) });
const CURRENT = fields({
  expressions: fields({ preset: recordOf(EXPRESSION), custom: recordOf(EXPRESSION) }),
  lookAt: fields({
    type: word('bone', 'expression'),
    rangeMapHorizontalInner: range,
    rangeMapHorizontalOuter: range,
    rangeMapVerticalDown: range,
    rangeMapVerticalUp: range,
  }),
});
const earlyRange = fields({ xRange: number(90), yRange: number(NaN) });
const EARLY = fields({
  blendShapeMaster: fields({
    blendShapeGroups: listOf(
      fields({
        name: text,
        presetName: text,
        isBinary: flag,
        binds: listOf(fields({ mesh: index, index, weight: number(100) })),
        materialValues: listOf(fields({ materialName: text, propertyName: text, targetValue: numbers(1, 1, 1, 1) })),
      }),
    ),
  }),
  firstPerson: fields({
    lookAtTypeName: text,
    lookAtHorizontalInner: earlyRange,
    lookAtHorizontalOuter: earlyRange,
    lookAtVerticalDown: earlyRange,
    lookAtVerticalUp: earlyRange,
  }),
});

/** VRM 0.x's presets, by their names in 1.0. VRoid's `Surprised` became one too. */
const EARLY_PRESETS = new Map(
  Object.entries({
    neutral: 'neutral',
    joy: 'happy',
    angry: 'angry',
    sorrow: 'sad',
    fun: 'relaxed',
    Surprised: 'surprised',
    a: 'aa',
    i: 'ih',
    u: 'ou',
    e: 'ee',
    o: 'oh',
    blink: 'blink',
    blink_l: 'blinkLeft',
    blink_r: 'blinkRight',
    lookup: 'lookUp',
    lookdown: 'lookDown',
    lookleft: 'lookLeft',
    lookright: 'lookRight',
  }),
);
/** 0.x has no overrides. These often shut the eyes themselves, and a blink on top would push the lids through the cheeks. */
const EARLY_EMOTIONS = new Set(['happy', 'angry', 'sad', 'relaxed']);

function readEarly({ early, json, materials }: VrmFile): [string, Declared][] {
  return EARLY.parse(early).blendShapeMaster.blendShapeGroups.map((group) => {
    const name = EARLY_PRESETS.get(group.presetName) ?? EARLY_PRESETS.get(group.name) ?? group.name;
    const valuesOf = (property: string): { material: number; value: number[] }[] =>
      group.materialValues.flatMap(({ materialName, propertyName, targetValue: value }) =>
        materials.flatMap((each, material) =>
          propertyName === property && each.getName() === materialName ? { material, value } : [],
        ),
      );
    const declared = EXPRESSION.parse({
      isBinary: group.isBinary,
      overrideBlink: EARLY_EMOTIONS.has(name) ? 'blend' : 'none',
      morphTargetBinds: group.binds.flatMap((bind) =>
        (json.nodes ?? []).flatMap(({ mesh }, node) =>
          mesh === bind.mesh ? { node, index: bind.index, weight: bind.weight / 100 } : [],
        ),
      ),
      materialColorBinds: valuesOf('_Color').map(({ material, value }) => ({
        material,
        type: 'color',
        targetValue: [...toLinear(value), value[3]],
      })),
      // Unity counts v from the bottom.
      textureTransformBinds: valuesOf('_MainTex_ST').map(({ material, value: [wide, high, right, up] }) => ({
        material,
        scale: [wide, high],
        offset: [right, 1 - up - high],
      })),
    });
    return [name, declared];
  });
}

/** Those of a VRM, or those that a VRM animation moves. */
export function readExpressions(
  file: VrmFile,
  morphs: Morphs,
  dials: Dials,
  warn: (warning: string) => void,
): Expression[] {
  const { preset, custom } = CURRENT.parse(file.current ?? file.animation).expressions;
  const declared = new Map(file.early ? readEarly(file) : Object.entries({ ...custom, ...preset }));
  expectWithin('expressions', declared.size);
  return Array.from(declared, ([name, each]): Expression => {
    const repaint = (material: number, change: Parameters<Morphs['addRepaint']>[1]): Expression['binds'] =>
      file.materials[material] ? [{ target: morphs.addRepaint(file.materials[material], change), weight: 1 }] : [];
    if (each.materialColorBinds.some(({ type }) => type !== 'color'))
      warn(
        "has expressions that change a material's shade, rim, outline or glow, and only its base colour follows them",
      );
    const kinds = { blink: each.overrideBlink, mouth: each.overrideMouth, lookAt: each.overrideLookAt };
    const node = file.nodes[each.node] as (typeof file.nodes)[number] | undefined;
    return {
      name,
      part: dials.add(0, node && { node, channel: 'translation', index: 0 }),
      isBinary: each.isBinary,
      binds: [
        ...each.morphTargetBinds.flatMap((bind) => {
          const target = morphs.targetOf(file.nodes[bind.node], bind.index);
          return target === undefined ? [] : { target, weight: bind.weight };
        }),
        ...each.materialColorBinds.flatMap((bind) =>
          bind.type === 'color' ? repaint(bind.material, { color: bind.targetValue }) : [],
        ),
        ...each.textureTransformBinds.flatMap(({ material, ...uv }) => repaint(material, { uv })),
      ],
      overrides: Object.fromEntries(Object.entries(kinds).filter(([, how]) => how !== 'none')),
    };
  });
}

/** How far an eye's bone turns, in degrees, where the file does not say. */
const EYE_DEGREES = 10;

export function readGaze({ early, current }: VrmFile): Gaze | undefined {
  if (!(early ?? current)) return undefined;
  const [{ lookAt }, { firstPerson }] = [CURRENT.parse(current), EARLY.parse(early)];
  const by = lookAt.type === 'expression' || firstPerson.lookAtTypeName === 'BlendShape' ? 'expression' : 'bone';
  const rangeOf = (way: 'HorizontalInner' | 'HorizontalOuter' | 'VerticalDown' | 'VerticalUp'): GazeRange => {
    const [{ xRange, yRange }, { inputMaxValue, outputScale }] = [
      firstPerson[`lookAt${way}`],
      lookAt[`rangeMap${way}`],
    ];
    const [degrees, output] = early ? [xRange, yRange] : [inputMaxValue, outputScale];
    return { degrees, output: Number.isNaN(output) ? (by === 'bone' ? EYE_DEGREES : 1) : output };
  };
  return {
    by,
    inner: rangeOf('HorizontalInner'),
    outer: rangeOf('HorizontalOuter'),
    down: rangeOf('VerticalDown'),
    up: rangeOf('VerticalUp'),
  };
}
