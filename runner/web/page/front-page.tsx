import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { type Section, headingOf } from '../../core/replay/order';
import { counted } from '../../core/text/phrases';
import type { Listing } from '../site';
import { linkTo } from './address';
import { passedSteps, storedDrafts } from './draft';
import { isFound } from './search';
import type { Shelf } from './shelf';
import type { Course } from './week/course';
import { HandIn } from './week/hand-in';
import { OpenZip } from './week/open-zip';

/** A longer course has its groups folded, but for the one that the student is in. */
const MOST_KATAS_UNFOLDED = 30;

interface Props {
  sections: Section<Listing>[];
  course: Course;
  /** The group that the address names. */
  group?: string;
  /** The kata that this tab showed last. */
  cameFrom?: Listing;
}

const isPassed = (shelf: Shelf, { name, steps }: Listing): boolean => steps > 0 && passedSteps(shelf, name) >= steps;

/** The drafts that may pass more than the page knows of, such as those from a zip. */
const unrunDrafts = (shelf: Shelf, listing: Listing): number =>
  listing.steps === 0 || isPassed(shelf, listing)
    ? 0
    : storedDrafts(shelf, listing.name).filter(({ hasRun }) => !hasRun).length;

function Unrun({ katas, shelf }: { katas: Listing[]; shelf: Shelf }): VNode | null {
  const drafts = katas.reduce((sum, listing) => sum + unrunDrafts(shelf, listing), 0);
  return drafts ? <span class="unrun"> {counted(drafts, 'draft')} not judged here yet</span> : null;
}

function Progress({ katas, shelf }: { katas: Listing[]; shelf: Shelf }): VNode | null {
  const judged = katas.filter(({ steps }) => steps > 0).length;
  const passed = katas.filter((listing) => isPassed(shelf, listing)).length;
  if (judged === 0) return null;
  return (
    <span class={passed === judged ? 'progress count passed' : 'progress count'}>
      {passed} of {judged} passed <progress aria-hidden="true" value={passed} max={judged} />
      <Unrun {...{ katas, shelf }} />
    </span>
  );
}

function Row({ listing, number, shelf }: { listing: Listing; number: number; shelf: Shelf }): VNode {
  const { name, title, steps, hasHiddenSteps } = listing;
  const task = hasHiddenSteps ? 'to hand in' : 'to read';
  const isDone = isPassed(shelf, listing);
  const isUnknown =
    unrunDrafts(shelf, listing) > 0 &&
    passedSteps(shelf, name) === 0 &&
    !storedDrafts(shelf, name).some(({ hasRun }) => hasRun);
  return (
    <li>
      <a href={linkTo(name)}>
        <span class="number">{number}.</span> <span class="title">{title}</span>{' '}
        <span class={isDone ? 'count passed' : 'count'}>
          {isDone && '✓ '}
          {steps === 0 && task}
          {steps > 0 && !isUnknown && (
            <>
              {Math.min(passedSteps(shelf, name), steps)}/{steps}
              <span class="unseen"> steps passed</span>
            </>
          )}
          <Unrun katas={[listing]} shelf={shelf} />
        </span>
      </a>
    </li>
  );
}

/** The kata that the student has come to or, once that is passed, the next one that is not. */
function kataToDo(katas: Listing[], shelf: Shelf, reached?: Listing): Listing | undefined {
  const from = reached ? katas.indexOf(reached) : 0;
  return [...katas.slice(from), ...katas.slice(0, from)].find(
    (listing, index) => (index === 0 || listing.steps > 0) && !isPassed(shelf, listing),
  );
}

export function FrontPage({ sections, course, group, cameFrom }: Props): VNode {
  const { shelf, katas } = course;
  const [search, setSearch] = useState<string>(history.state?.search ?? '');
  // Another tab must not fold a group under the student's hands.
  const [lastOpen] = useState(() => katas.find(({ name }) => name === shelf.get('kata')));
  const reached = lastOpen ?? katas.find(({ name }) => storedDrafts(shelf, name).length > 0);
  const toDo = kataToDo(katas, shelf, reached);
  const [here] = useState(() =>
    sections.find((each) => (group ? each.group === group : each.katas.includes(cameFrom ?? toDo ?? katas[0]))),
  );
  const main = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    document.title = group ? `${group} · Katas` : 'Katas';
    const place = main.current?.querySelector('.here');
    const row = cameFrom && place?.querySelector<HTMLElement>(`a[href="${linkTo(cameFrom.name)}"]`);
    const target = row ?? (group ? place?.querySelector('summary') : undefined);
    scrollTo(0, 0);
    target?.scrollIntoView({ block: row ? 'center' : 'start' });
    target?.focus({ preventScroll: true });
  }, []);

  const isSearching = search.trim() !== '';
  const found = new Set(katas.filter((listing) => isFound(listing, search)));
  // So that the browser's Back returns to what was found.
  const keepSearch = (): void => history.replaceState({ search }, '');
  const openFirst = (event: Event): void => {
    event.preventDefault();
    const [first] = found;
    if (!isSearching || !first) return;
    keepSearch();
    location.hash = linkTo(first.name);
  };
  return (
    <main class="front" ref={main} onClick={keepSearch}>
      <div class="heading">
        <h1>Katas</h1>
        <Progress katas={katas} shelf={shelf} />
      </div>
      {toDo && (
        <a class="to-do" href={linkTo(toDo.name)}>
          {reached ? 'Continue' : 'Begin'} with {toDo.title}
        </a>
      )}
      <div class="finding">
        <form role="search" onSubmit={openFirst}>
          <input
            type="search"
            aria-label="Search the katas"
            placeholder="Search by title or group"
            value={search}
            onInput={(event) => setSearch(event.currentTarget.value)}
          />
          <p class="quiet" role="status">
            {isSearching &&
              (found.size
                ? `${counted(found.size, 'kata')} found. Enter opens the first.`
                : 'No kata has these words.')}
          </p>
        </form>
        <OpenZip course={course} />
      </div>
      {sections.map((section, index) => {
        const rows = section.katas.flatMap((listing, place) =>
          found.has(listing) ? <Row key={listing.name} listing={listing} number={place + 1} shelf={shelf} /> : [],
        );
        if (rows.length === 0) return null;
        const heading = headingOf(section, sections);
        const mark = section === here ? 'here' : undefined;
        const handIn = !isSearching && (
          <HandIn course={course} group={section.group} label={`Hand in ${section.group ?? 'these katas'}…`} />
        );
        if (heading === undefined)
          return (
            <div class={mark}>
              <ol>{rows}</ol>
              {handIn}
            </div>
          );
        const isOpen = isSearching || section === here || katas.length <= MOST_KATAS_UNFOLDED;
        return (
          <details key={`${index} ${isSearching}`} class={mark} open={isOpen}>
            <summary>
              <h2>{heading}</h2> <Progress katas={section.katas} shelf={shelf} />
            </summary>
            <ol>{rows}</ol>
            {handIn}
          </details>
        );
      })}
    </main>
  );
}
