import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { messageOf } from '../../../core/fault';
import { counted } from '../../../core/text/phrases';
import type { Draft } from '../draft';
import { saveContent } from '../files';
import { type Course, loadZip, weekOf } from './course';
import { Modal } from './modal';
import { type Part, filesOf, handedIn, partOf } from './packing';

interface Props {
  course: Course;
  group?: string;
}

function Standing({ draft, steps }: { draft: Draft; steps: number }): VNode {
  const { passed, work } = draft;
  const count = passed === undefined ? 'not judged here yet' : `${Math.min(passed, steps)}/${steps} steps passed`;
  return (
    <>
      <code>{work.file}</code>{' '}
      {steps > 0 && <span class={(passed ?? 0) >= steps ? 'count passed' : 'count'}>{count}</span>}
    </>
  );
}

function Row({ part }: { part: Part }): VNode {
  const { listing, drafts } = part;
  if (drafts.length < 2)
    return (
      <li>
        <span class="title">{listing.title}</span>{' '}
        <span>
          {drafts.length ? (
            <Standing draft={drafts[0]} steps={listing.steps} />
          ) : (
            <span class="lacking">not begun</span>
          )}
        </span>
      </li>
    );
  return (
    <li>
      <span class="title">{listing.title}</span>{' '}
      <div role="radiogroup" aria-label={`What to hand in for ${listing.title}`}>
        {drafts.map((draft) => (
          <label key={draft.language}>
            <input
              type="radio"
              name={listing.name}
              checked={draft === handedIn(part)}
              onChange={() => draft.choose()}
            />{' '}
            <Standing draft={draft} steps={listing.steps} />
          </label>
        ))}
      </div>
    </li>
  );
}

function HandInDialog({ course, group, onClose }: Props & { onClose(): void }): VNode {
  const [parts, setParts] = useState<Part[]>();
  const [notice, setNotice] = useState('');
  const name = `${group ?? 'katas'}.zip`;
  const fail = (error: unknown): void => setNotice(`No zip is made. ${messageOf(error)}`);
  // Another tab may begin a kata while this is open.
  async function gather(): Promise<Part[]> {
    const now = await Promise.all(weekOf(course, group).map((listing) => partOf(course, listing)));
    setParts(now);
    return now;
  }
  async function download(): Promise<void> {
    const { pack } = await loadZip(course);
    saveContent(name, await pack(filesOf(await gather())));
    setNotice(`Downloaded ${name}. Send that file to your instructor, or open it on another computer to go on there.`);
  }
  useEffect(() => void gather().catch(fail), []);
  const begun = parts?.filter(({ drafts }) => drafts.length).length ?? 0;
  const action = begun > 0 && (
    <button class="primary" onClick={() => void download().catch(fail)}>
      Download {name}
    </button>
  );
  return (
    <Modal title={`Hand in ${group ?? 'your katas'}`} {...{ action, onClose }}>
      {parts && (
        <>
          <p>
            {begun
              ? `The zip has your work on ${begun} of ${counted(parts.length, 'kata')}.`
              : 'You have no work to hand in yet.'}
          </p>
          <ul>
            {parts.map((part) => (
              <Row key={part.listing.name} part={part} />
            ))}
          </ul>
          {parts.some(({ drafts }) => drafts.length > 1) && (
            <p class="quiet">Only the language that you choose is graded. The zip keeps your other drafts too.</p>
          )}
        </>
      )}
      <p role="status">{notice}</p>
    </Modal>
  );
}

/** The button that hands in a group, or the katas that have none. */
export function HandIn({ course, group, label }: Props & { label: string }): VNode | null {
  const [isOpen, setOpen] = useState(false);
  if (weekOf(course, group).length === 0) return null;
  return (
    <>
      <button class="hand-in" onClick={() => setOpen(true)}>
        {label}
      </button>
      {isOpen && <HandInDialog {...{ course, group }} onClose={() => setOpen(false)} />}
    </>
  );
}
