export type { Check, Finding, Observed, Run } from './judge/check';
export type { Game, GameSetting } from './student/game';
