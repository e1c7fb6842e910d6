import type { Reason } from '../judge/judge';
import { expectedText, textMatches, tidy } from '../judge/text';
import {
  type Ending,
  type Outcome,
  type Thrown,
  eventsOf,
  shownIn,
  textOf,
  textOfKind,
  withEchoesPrinted,
} from '../session/outcome';
import type { Language, Limits } from '../session/session';
import { byteSize } from '../text/phrases';
import { quoted } from '../text/python-string';
import { nearest } from '../text/suggest';
import { TRACEBACK_HEADER } from '../transcript/example';
import type { Example } from '../transcript/transcript';

export interface Failure {
  example: Example;
  outcome: Outcome;
  reason: Reason;
  language: Language;
  limits: Limits;
}

const OF_BUILT_IN = /^'(NoneType|bool|int|float|str|list|tuple|dict|set)' object has no attribute/;

function howToThrow(wantException: string, language: Language): string {
  const [, name, message] = /^([^:\n]*):? ?(.*)/.exec(wantException) ?? [];
  if (language === 'python')
    return name === 'AssertionError' ? `assert condition, ${quoted(message)}` : `raise ${name}(${quoted(message)})`;
  return name === 'AssertionError'
    ? `assert(condition, ${quoted(message)}), after import assert from 'node:assert'`
    : `throw new ${name}(${quoted(message)}), after class ${name} extends Error {}`;
}

function fatalHint(ending: Ending, { timeSeconds, memoryMb, outputBytes }: Limits): string | undefined {
  // A program's exit status is no breakdown.
  if (ending.kind === 'exited' && ending.status === undefined)
    return `Your solution ended the program, by ${ending.how}. Return, or throw an exception, instead.`;
  if (ending.kind !== 'limit') return undefined;
  if (ending.isAsleep)
    return `Stopped at the time limit of ${timeSeconds} s, most of which went to sleeping. The time of every sleep counts, so take it out. If it is in a loop, check also that the loop can end.`;
  return {
    time: `Stopped at the time limit of ${timeSeconds} s. Look for a loop that never ends.`,
    memory: `Stopped at the memory limit of ${memoryMb} MB. Look for a list or a string that keeps growing.`,
    output: `Stopped at the output limit of ${byteSize(outputBytes)}. Look for a loop that keeps printing.`,
  }[ending.limit];
}

function missingNameHint({ name: error, message, missing, frames }: Thrown): string | undefined {
  // Where the solution's own code asks for the name, either spelling may be the wrong one.
  if (!missing || frames.length || OF_BUILT_IN.test(message)) return undefined;
  const near = nearest(missing.name, missing.known);
  if (near)
    return `There is no \`${missing.name}\`, but your solution has \`${near}\`. Check the spelling: the name must be \`${missing.name}\`.`;
  if (error === 'TypeError') return `The example passes \`${missing.name}\` by name. Give the parameter that name.`;
  return undefined;
}

export function mainGuard(language: Language): string {
  return language === 'python' ? "if __name__ == '__main__':" : 'if (require.main === module) { … }';
}

function thrownHint(thrown: Thrown, language: Language, isLoading: boolean): string | undefined {
  const guard = mainGuard(language);
  if (thrown.cause === 'input') {
    return isLoading
      ? `Your file asks for input while it loads, and nobody is there to type. Put that part under ${guard}`
      : 'Your solution asks for input, and nobody is there to type. Use the arguments instead. If it should ask, the transcript lacks the answers: tell your instructor.';
  }
  if (thrown.cause === 'recursion')
    return 'The recursion goes too deep. Look for a function that keeps calling itself without reaching its base case.';
  if (thrown.cause === 'python-2')
    return 'This is Python 2 syntax, and solutions run on Python 3. For example, write print(x), not print x.';
  if (thrown.name === 'SystemExit')
    return `Your solution ended the program with exit(). ${isLoading ? `Put that part under ${guard}` : 'Return, or raise an exception, instead.'}`;
  return missingNameHint(thrown);
}

function exceptionHint({ example: { wantException }, outcome, language }: Failure): string | undefined {
  if (wantException === undefined) return undefined;
  const how = howToThrow(wantException, language);
  const verb = language === 'python' ? 'raised' : 'thrown';
  const [, name, message] = /^([^:\n]*):? ?(.*)/.exec(wantException) ?? [];
  const { ending, events } = outcome;
  if (ending.kind === 'exception') {
    const { thrown } = ending;
    if (thrown.cause === 'not-an-error')
      return `You throw a plain ${thrown.name.replace('thrown ', '')}, not an ${name} object. Use ${how}.`;
    if (thrown.name === name.replace(/^.*\./, '')) return nearMissHint(`${message}\n`, `${thrown.message}\n`);
    if (thrown.name === 'Error')
      return `\`throw new Error\` gives a plain Error, and the example wants ${name}. Use ${how}.`;
    return thrown.message === message ? `The message is right, but the class must be ${name}. Use ${how}.` : undefined;
  }
  if (/^Assertion failed/m.test(textOfKind('stderr', events)))
    return `console.assert only prints a message, and throws nothing. Use ${how}.`;
  const event = message && shownIn(events).find(({ text }) => text.includes(message));
  if (event)
    return `The message is ${event.kind === 'printed' ? 'printed' : 'returned'}, but it must be ${verb}. Use ${how}.`;
  return `Nothing was ${verb}. Use ${how}.`;
}

function nearMissHint(want: string, got: string): string | undefined {
  const squeezed = (text: string): string => text.replace(/\s+/g, '');
  if (want === got) return undefined;
  if (want.toLowerCase() === got.toLowerCase()) return 'Only upper and lower case differ.';
  if (squeezed(want) === squeezed(got)) return 'Only the spacing differs.';
  return squeezed(want).toLowerCase() === squeezed(got).toLowerCase() ? 'Only case and spacing differ.' : undefined;
}

type MixUp = 'returns-too' | 'returns' | 'prints' | 'prints-and-shows-nothing';

/** Where the text is right, and was printed instead of returned, or the other way round. */
export function mixUpOf({ example, outcome: { events } }: Failure): MixUp | undefined {
  const matches = (text: string): boolean => textMatches(example.wantOutput, text, example.flags);
  const got = tidy(textOf(events));
  if (eventsOf('echoed', events).length) {
    if (matches(textOfKind('printed', events))) return 'returns-too';
    if (matches(textOf(withEchoesPrinted(events)))) return 'returns';
  } else if (got && matches(quoted(got.replace(/\n$/, '')))) return 'prints';
  return example.wantOutput && matches(got.replace(/(None|undefined)\n$/, '')) ? 'prints-and-shows-nothing' : undefined;
}

function outputHint(failure: Failure): string | undefined {
  const { example, language } = failure;
  const { events, ending } = failure.outcome;
  const print = language === 'python' ? 'print' : 'console.log';
  const want = expectedText(example.wantOutput, example.flags);
  const got = tidy(textOf(events));
  const matches = (text: string): boolean => textMatches(example.wantOutput, text, example.flags);
  const echoes = eventsOf('echoed', events);
  const printed = textOfKind('printed', events);

  if (ending.kind === 'exception')
    return got && !want ? 'The exception is right, but nothing may be printed before it.' : nearMissHint(want, got);
  if (
    example.afterBlank &&
    got.startsWith(`${want}\n`) &&
    got.slice(want.length).trimStart().startsWith(example.afterBlank.trimStart())
  ) {
    return 'In a transcript, a blank line ends the expected output. If the text below it is output too, the transcript must have <BLANKLINE> on that line.';
  }
  const mixUp = mixUpOf(failure);
  if (mixUp)
    return {
      'returns-too': `Your code ${printed ? 'prints the right text, but also ' : ''}returns a value, which the prompt shows. Return nothing here.`,
      returns: /^(True|False|-?[\d.]+|\[.*\])\n$/.test(want)
        ? `Your code returns text, and the example shows ${want.trim()} without quotes. Return the value itself, not a string of it, or else use ${print}.`
        : `Your code returns this text, but the example expects it to be printed. Use ${print} instead of return.`,
      prints: `Your code prints this text, but the example expects it to be returned. Use return instead of ${print}.`,
      'prints-and-shows-nothing': `The text is right, but it is printed where it should be returned, which leaves nothing to show. Use return instead of ${print}.`,
    }[mixUp];
  if (/<(Promise|coroutine) object/.test(got) && !want.includes(' object'))
    return 'Your function is async, and the example expects its answer at once.';
  if (/<[\w.]+ object( at 0x\w+)?>/.test(got) && !want.includes(' object')) {
    const method = language === 'python' ? (echoes.length ? '__repr__' : '__str__') : 'toString()';
    return `Your class has no ${method} method, so its objects cannot be shown. Add one that returns the text.`;
  }
  if (got.includes('[object Object]'))
    return 'An object was turned into text. Its class needs a toString() method, or a parameter needs the name that the example passes it by.';
  if (want && !got && matches(textOfKind('stderr', events)))
    return `Your code writes this to standard error, which is not judged. Use ${print}.`;
  if (want && !got) return 'Nothing was printed or returned.';
  return nearMissHint(want, got);
}

/** What to try about the way in which a statement ended, whatever was expected of it. */
export function endingHint(ending: Ending, limits: Limits, language: Language, isLoading: boolean): string | undefined {
  return ending.kind === 'exception' ? thrownHint(ending.thrown, language, isLoading) : fatalHint(ending, limits);
}

function argumentsHint({ example: { source }, outcome: { ending } }: Failure): string | undefined {
  if (ending.kind !== 'exception') return undefined;
  const { cause, message, frames } = ending.thrown;
  if (cause !== 'missing-arguments' && (frames.length || !/missing \d+ required positional/.test(message)))
    return undefined;
  const constructor = /\b(\p{Lu}\w*)\(\)/u.exec(source)?.[1];
  // In `Board().shake()` it may be the method that takes too much.
  const culprit = frames.at(-1)?.name ?? /(\w+)\(\) missing/.exec(message)?.[1];
  return constructor && [constructor, `new ${constructor}`, 'constructor', '__init__'].includes(culprit ?? '')
    ? `The example calls ${constructor}(), so the constructor must take no arguments, or have a default for each.`
    : 'Your function takes more arguments than the example passes. Remove the others, or give them a default.';
}

function statusHint({ example: { exit = 0 }, outcome: { ending }, language }: Failure): string | undefined {
  const status = ending.kind === 'exited' ? ending.status : 0;
  if (status === undefined) return undefined;
  const how = language === 'python' ? `sys.exit(${exit})` : `process.exit(${exit})`;
  return `Your program ends with exit status ${status}, and the example expects ${exit}. ${exit ? `End it with ${how}.` : 'Let it run to its end.'}`;
}

function programHint(failure: Failure): string | undefined {
  const { reason, outcome, language, example } = failure;
  const { ending } = outcome;
  if (reason === 'exited') return statusHint(failure);
  if (ending.kind === 'exception' && ending.thrown.cause === 'input' && !example.input)
    return 'Your program asks for input, and nobody is there to type. If it should ask, the transcript lacks the answers: tell your instructor.';
  if (reason !== 'wrong-output' || outcome.events.length) return undefined;
  return `Your program prints nothing. If its code is in a function, call that at the foot of the file${language === 'python' ? ', as in main()' : ''}.`;
}

/** Where the example itself asks for a name that is not there. */
function absenceHint({ outcome: { ending } }: Failure): string | undefined {
  if (ending.kind !== 'exception' || ending.thrown.frames.length || !ending.thrown.missing) return undefined;
  const { missing, message } = ending.thrown;
  const type = OF_BUILT_IN.exec(message)?.[1];
  if (!type) return `Your solution has no \`${missing.name}\` yet.`;
  return `The example asks for \`.${missing.name}\` of what your code gave it, and that was ${type === 'NoneType' ? 'nothing (None)' : `of type ${type}`}. Check what your code returns.`;
}

function bareExceptionHint({ example, outcome: { ending }, reason }: Failure): string | undefined {
  if (reason !== 'unexpected-exception' || ending.kind !== 'exception') return undefined;
  const last = example.want.trim().split('\n').at(-1) ?? '';
  return last.split(':')[0].replace(/^.*\./, '') === ending.thrown.name
    ? `The transcript names this exception as if it were printed. To expect it to be raised, the line "${TRACEBACK_HEADER.trim()}" must stand above it. If that is what is meant, tell your instructor.`
    : undefined;
}

/** What to try, where the failure has one of the usual causes. */
export function hintFor(failure: Failure): string | undefined {
  const { ending } = failure.outcome;
  const direct =
    (failure.example.command && programHint(failure)) ??
    endingHint(ending, failure.limits, failure.language, failure.reason === 'load-error');
  if (direct || failure.reason === 'load-error') return direct;
  if (failure.reason === 'wrong-output') return outputHint(failure);
  return absenceHint(failure) ?? exceptionHint(failure) ?? bareExceptionHint(failure) ?? argumentsHint(failure);
}
