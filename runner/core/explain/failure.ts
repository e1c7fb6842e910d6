import type { Reason } from '../judge/judge';
import type { Outcome } from '../session/outcome';
import type { Language, Limits } from '../session/session';
import type { Example } from '../transcript/transcript';

export interface Failure {
  example: Example;
  outcome: Outcome;
  reason: Reason;
  language: Language;
  limits: Limits;
}
