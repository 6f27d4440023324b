function refuseSchemas(): never {
  throw new Error('Routes are checked with zod.');
}

/** For Fastify. No route has a JSON schema, and the compilers for those would take a tenth of the start to load. */
export const WITHOUT_SCHEMAS = {
  schemaController: { compilersFactory: { buildValidator: refuseSchemas, buildSerializer: refuseSchemas } },
};
