import type * as Declarations from './declarations';
import type * as Signatures from './signature';

/* Most runs need no acorn, which takes 2 ms to load. The bundler resolves these, and they load on first use. */
declare const require: {
  (path: './declarations'): typeof Declarations;
  (path: './signature'): typeof Signatures;
};

export const declarations = (): typeof Declarations => require('./declarations');
export const signatures = (): typeof Signatures => require('./signature');
