// The shape of an animation tree, for the server and the builders' editor. `compileTree` checks its names.
import { PARAMETERS_MAX } from '@portalspace/protocol';
import { z } from 'zod';

export const LAYERS_MAX = 16;
const BLENDED_CLIPS_MAX = 32;
const OPTIONS_MAX = 1000;

const between = (min: number, max: number): z.ZodNumber => z.number().min(min).max(max);
const name = z.string().min(1).max(128);
const number = between(-1e6, 1e6);
const rate = between(-100, 100);
const oneOrMore = <Item>(item: z.ZodType<Item>, expected: string): z.ZodType<Item | Item[]> =>
  z.union([item, z.array(item).min(1)], `expected ${expected}, or a list of them`);
const oneOrTwo = <Item>(item: z.ZodType<Item>, expected: string): z.ZodType<Item | [Item, Item]> =>
  z.union([item, z.tuple([item, item])], `expected ${expected}, or two of them`);

const range = z
  .strictObject({ min: number, max: number, default: number.optional() })
  .refine(({ min, max }) => min < max, 'min must be less than max')
  .refine(({ min, max, default: usual = min }) => usual >= min && usual <= max, 'the default must be from min to max');

const parameters = z
  .record(
    z.string().regex(/^[a-z]\w{0,63}$/i),
    z.union(
      [z.boolean(), z.literal('trigger'), z.array(name).min(1).max(OPTIONS_MAX), range],
      'expected true, false, trigger, a list of options, or { min, max }',
    ),
    { error: ({ code }) => (code === 'invalid_key' ? 'expected a name of letters, digits and _' : undefined) },
  )
  .refine((all) => Object.keys(all).length <= PARAMETERS_MAX, `a tree may have ${PARAMETERS_MAX} of them`);

const state = z.strictObject({
  clip: name.optional(),
  blend: oneOrTwo(name, "a parameter's name").optional(),
  clips: z
    .array(z.strictObject({ clip: name, at: oneOrTwo(number, 'a number').optional(), rate: rate.optional() }))
    .min(1)
    .max(BLENDED_CLIPS_MAX)
    .optional(),
  rate: z.union([rate, name], "expected a number or a parameter's name").optional(),
  loop: z.boolean().optional(),
});

const condition = z.union(
  [z.boolean(), number, z.string(), z.array(z.string()), z.strictObject({ above: number, below: number }).partial()],
  'expected a value, a list of options, or { above, below }',
);

const machine = {
  // In YAML, a state with nothing after its name is null.
  states: z.record(
    name,
    z.preprocess((given) => given ?? {}, state),
  ),
  start: name.optional(),
  transitions: z
    .array(
      z.strictObject({
        from: oneOrMore(name, "a state's name").optional(),
        to: name,
        when: z.record(name, condition).optional(),
        after: between(0, 1e6).optional(),
        seconds: between(0, 60).optional(),
      }),
    )
    .optional(),
};

const layer = z.strictObject({
  ...machine,
  mask: z.array(name).min(1).optional(),
  additive: z.union([z.boolean(), name], "expected true, false or a clip's name").optional(),
  weight: z.union([between(0, 1), name], "expected a number from 0 to 1, or a parameter's name").optional(),
});

export const treeSchema = z
  .strictObject({
    parameters,
    ...machine,
    layers: z.array(layer).max(LAYERS_MAX),
    events: z.record(name, z.record(name, oneOrMore(between(0, 1), 'a number from 0 to 1'))),
    sounds: z.record(name, z.unknown()),
    look: z.strictObject({ degrees: between(0, 180), bones: z.record(name, between(0, 1)) }).partial(),
  })
  .partial();
