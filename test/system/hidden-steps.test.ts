import { folder, kata } from '../harness';
import { FORMATS, RIGHT_PY, dodonaForStudents, grade, handedIn, reportsWith, rowsIn, scoresIn, twice } from '../twice';
import { needing } from './needing';

const HIDDEN_FIRST = twice('twice', { steps: [{ id: 'secret', hidden: true }, { id: 'open' }] });

const THROUGH_SHARED_MEMORY = `
def double(x):
    import ctypes
    c = ctypes.CDLL(None)
    c.shmat.restype = ctypes.c_void_p
    box = c.shmat(c.shmget(7, 4096, 0o1600), None, 0)
    if isinstance(x, str):
        ctypes.memmove(box, x.encode() + bytes(1), len(x) + 1)
    return ctypes.string_at(box)
`;

needing('bwrap')('a hidden step that stands first leaves nothing in shared memory for a public one', () => {
  const dir = handedIn({ 'a.py': THROUGH_SHARED_MEMORY, 'b.py': RIGHT_PY }, HIDDEN_FIRST);
  grade(dir, '--engine', 'python');
  expect(scoresIn(dir)).toEqual({ a: 0, b: 2 });
  expect(reportsWith('OKAPI', dir)).toEqual(['junit.xml', 'report.html', 'results.json']);
});

const FROM_FRAMES = `${RIGHT_PY}
import sys
frame = sys._getframe().f_back
while frame:
    for value in list(frame.f_locals.values()):
        at = repr(value).find("double('" + 'OKA')
        if at >= 0:
            raise Exception(repr(value)[at:at + 20])
    frame = frame.f_back
`;

test('what a solution raises while it loads for a hidden step is a note for the instructor alone', () => {
  const dir = handedIn({ 'a.py': FROM_FRAMES, 'b.py': RIGHT_PY });
  grade(dir, ...FORMATS, '--engine', 'python', '--no-sandbox');
  expect(scoresIn(dir)).toEqual({ a: 2, b: 2 });
  expect(reportsWith('OKAPI', dir)).toEqual(['dodona', 'results.json']);
  expect(dodonaForStudents(dir)).not.toContain('OKAPI');
  expect(rowsIn(dir).a.note).toBeUndefined();
  expect(rowsIn(dir).a.steps[1].note).toContain('OKAPI');
});

test('run shows the note of a hidden step only with --show-hidden', () => {
  const dir = folder({ ...twice(), 'mine.py': FROM_FRAMES });
  const run = (flags) => kata(`run twice --solution mine.py ${flags}`, dir).stdout.includes('OKAPI');
  expect(['', '--format json', '--show-hidden'].map(run)).toEqual([false, false, true]);
});
