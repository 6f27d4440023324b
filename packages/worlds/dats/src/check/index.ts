export { type Checkup, checkDats, isSound } from './check.ts';
export { createFactChecker, type Fact, RETAIL_FACTS } from './facts.ts';
export { formatReport } from './report.ts';
