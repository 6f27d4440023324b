/** @typedef {{ report(problem: { node: unknown, message: string }): void }} RuleContext */

/** Rules that oxlint lacks. */
export default {
  meta: { name: 'portalspace' },
  rules: {
    'no-exponent': {
      /** @param {RuleContext} context */
      create(context) {
        /** @param {{ operator: string }} node */
        const check = (node) => {
          if (node.operator.startsWith('**')) {
            context.report({
              node,
              message: 'Engines round ** differently. Multiply, or use pow from @portalspace/world.',
            });
          }
        };
        return { BinaryExpression: check, AssignmentExpression: check };
      },
    },
  },
};
