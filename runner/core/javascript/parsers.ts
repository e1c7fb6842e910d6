import * as declarationsModule from './declarations';
import * as signaturesModule from './signature';

/* These may not be loaded on first use: a run can be broken off at any moment, and would leave acorn half loaded. */
export const declarations = (): typeof declarationsModule => declarationsModule;
export const signatures = (): typeof signaturesModule => signaturesModule;
