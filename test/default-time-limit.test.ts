import { folder, judged, kata } from './harness';
import { twice } from './twice';

test('the default time limit grows with what the reference takes in the sandbox, and a given one does not', () => {
  const reference = `import time\ndef double(x):\n    end = time.monotonic() + (2.1 if x == 2 else 0)\n    while time.monotonic() < end:\n        pass\n    return x + x\n`;
  const dir = folder({ ...twice(), 'solutions/twice/reference.py': reference });
  expect(kata('check twice', dir).stdout).toMatch(/reference\.py is slow in the sandbox, .* get [2-9]0 s/);
  expect(kata('check twice --time-limit 10', dir).stdout).not.toContain('slow in the sandbox');
});

test('a released copy gives solutions the time that its reference needed', () => {
  const dir = folder({
    ...twice(),
    'kata/twice/needs.json': '{"javascript": {"timeSeconds": 0.2}}',
    'a.js': 'for (;;);',
  });
  const hint = (flags) => judged(`run twice open -s a.js --engine sandbox ${flags}`, dir).failures[0].hint;
  expect(hint('')).toContain('time limit of 0.2 s');
  expect(hint('--time-limit 0.1')).toContain('time limit of 0.1 s');
});
