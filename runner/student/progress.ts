import path from 'node:path';
import { KataError } from '../core/fault';
import type { Host } from '../core/replay/host';
import type { Kit, Withheld } from '../core/replay/kata';
import { replayKata } from '../core/replay/replay';
import { type Status, total } from '../core/replay/result';
import { loadAssignment } from '../kit/kata';
import { readSolution, studentFiles } from '../kit/locate';

export interface KataProgress {
  kata: string;
  title?: string;
  /** The student's solution that gets furthest. */
  solution?: string;
  /** Where the student has several, the name of each, with that one first. */
  solutions?: string[];
  score?: number;
  maxScore?: number;
  steps: { id: string; points: number; hidden: boolean; status?: Status; score?: number }[];
  withheld?: Withheld;
  /** Why the kata or the solution could not be judged. */
  problem?: string;
}

export async function progressOf(host: Host, kit: Kit, name: string): Promise<KataProgress> {
  const progress: KataProgress = { kata: name, steps: [] };
  try {
    const kata = loadAssignment(kit, name);
    const steps = kata.steps.map(({ id, points, hidden }) => ({ id, points, hidden }));
    const { title, withheld } = kata.config;
    Object.assign(progress, { title, withheld, steps, maxScore: total(steps.map(({ points }) => points)) });
    const files = steps.length ? studentFiles(kata) : [];
    for (const file of files.slice(0, 3)) {
      const {
        solution,
        score,
        steps: results,
      } = await replayKata(host, kata, readSolution(kata, file), { stopsAtLimit: true });
      if (score > (progress.score ?? -1))
        Object.assign(progress, {
          solution,
          solutions: files.length > 1 ? [...new Set([file, ...files])].map((each) => path.basename(each)) : undefined,
          score,
          steps: steps.map((step, index) => ({ ...step, status: results[index].status, score: results[index].score })),
        });
    }
  } catch (error) {
    if (!(error instanceof KataError)) throw error;
    progress.problem = error.message;
  }
  return progress;
}
