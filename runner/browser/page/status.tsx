import type { ComponentChildren, VNode } from 'preact';
import { scoreText } from '../../core/render/terminal';
import type { Listing } from '../site';
import type { Desk } from './desk';
import { LANGUAGES } from './draft';
import { linkTo } from './kata-list';
import { Mark } from './mark';
import type { Judging } from './use-verdict';

interface Props {
  judging: Judging;
  desk: Desk;
  next?: Listing;
  children: ComponentChildren;
}

function Standing({ judging: { verdict, loading, isSlow }, desk: { draft }, next }: Omit<Props, 'children'>): VNode {
  const { result, fault } = verdict;
  if (loading !== undefined)
    return (
      <label>
        Loading {LANGUAGES[draft.language].name}… <progress value={loading} />
      </label>
    );
  if (isSlow || (!result && !fault)) return <>Running…</>;
  if (!result) return <>⚠ Not judged.</>;
  return (
    <>
      <Mark status={result.status} /> {scoreText(result)}{' '}
      {result.status === 'passed' && next && <a href={linkTo(next)}>Next: {next.title}</a>}
    </>
  );
}

export function Status({ children, ...props }: Props): VNode {
  return (
    <div class="status">
      <p role="status">
        <Standing {...props} />
      </p>
      {children}
    </div>
  );
}
