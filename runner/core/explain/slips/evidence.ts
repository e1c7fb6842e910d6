import { addTo } from '../../maps';
import { camelCase } from '../../python/bridge/names';
import type { Frame } from '../../session/frame';
import { framesIn, placeOfFrame } from '../../session/outcome';
import { isTypo } from '../../text/suggest';
import type { Mention } from './outline';
import type { Finding, Scene } from './scene';
import { type Syntax, around, frameOf, isInside, spans } from './tree';

const STATEMENT = /(Statement|Declaration)$|^(Function|Class)Definition$/;
const DEFINITION = /^(Function|Class|Method|Property)(Definition|Declaration)$|^(ArrowFunction|FunctionExpression)$/;

const statementOf = (node: Syntax): Syntax => (STATEMENT.test(node.name) ? node : (around(node, STATEMENT) ?? node));

/** A function, a class or a member of one. That it never runs may be just what is wrong with it. */
const isDefinition = (node: Syntax): boolean =>
  DEFINITION.test(node.name) || node.parent?.parent?.name === 'ClassDefinition';

const wordsIn = (text: string): string[] =>
  (text.match(/[\p{L}\p{N}_$]+/gu) ?? []).flatMap((word) => [word, camelCase(word)]);

/** The lines that ran in the loading, and in the step's earlier examples. */
export type Recall = () => Promise<Frame[]>;

/** What is known to have happened. It is the one gate that every finding must pass. */
export class Evidence {
  private readonly ran: Set<string>;
  private suspects?: Set<string>;
  private statements?: Map<Syntax, Mention[]>;

  /** `recall` costs a run, so it is asked only about a finding that the failing example does not settle. */
  constructor(
    private readonly scene: Scene,
    private recall?: Recall,
  ) {
    const { outcome, trace } = scene.failure;
    this.ran = new Set([...framesIn(outcome.ending), ...(trace?.ran ?? [])].map(placeOfFrame));
  }

  async bearsOut(finding: Finding): Promise<boolean> {
    const { mark, gives } = finding;
    const { scene } = this;
    // A parser does not stumble over what it has yet to read.
    if (mark) return mark.line <= (scene.place?.line ?? 0);
    if (gives && !scene.shows(gives) && !(scene.isSilent && gives.test('None'))) return false;
    if (this.fitsRun(finding)) return true;
    if (!this.recall) return false;
    for (const frame of await this.recall()) this.ran.add(placeOfFrame(frame));
    [this.recall, this.suspects] = [undefined, undefined];
    return this.fitsRun(finding);
  }

  private fitsRun({ at, effect }: Finding): boolean {
    const places = [at, effect].filter((node) => node !== undefined);
    if (!places.every((node) => isDefinition(node) || this.hasRun(node))) return false;
    const isCrash = this.scene.thrown !== undefined && !this.scene.isWrongAnswer;
    return !isCrash || places.length === 0 || places.some((node) => this.leadsToCrash(node));
  }

  private hasRun(node: Syntax): boolean {
    // JavaScript is traced by statements, and Python by lines.
    const starts = this.scene.family === 'python' ? [node] : [node, statementOf(node)];
    return starts.some((each) => this.ran.has(placeOfFrame(frameOf(each))));
  }

  private isOnStack(node: Syntax): boolean {
    return this.scene.thrown?.frames.some((frame) => spans(node, frame)) ?? false;
  }

  /** Each statement with the names in it, apart from those in its body. */
  private get mentions(): Map<Syntax, Mention[]> {
    if (this.statements) return this.statements;
    const { variables, members } = this.scene.outline;
    this.statements = new Map();
    for (const mention of [...variables, ...members].filter(({ name }) => name !== 'self')) {
      addTo(this.statements, statementOf(mention.node), mention);
    }
    return this.statements;
  }

  /** The variables and fields that some code may change, and the function whose result it has a part in. */
  private namesFedBy(node: Syntax): string[] {
    const { routineOf, routines, classes } = this.scene.outline;
    if (isDefinition(node)) {
      const named = [...classes, ...routines].filter((each) => isInside(node, each.node));
      const inside = [...this.mentions.values()].flat().filter((each) => isInside(each.node, node));
      return [...named, ...inside.filter(({ use }) => use === 'write')].map(({ name }) => name);
    }
    const statement = statementOf(node);
    const changed = (this.mentions.get(statement) ?? []).filter(
      ({ use }) => use === 'write' || use === 'update' || statement.name === 'ExpressionStatement',
    );
    const routine = routineOf(node);
    return [...changed, ...(routine && !this.isOnStack(routine.node) ? [routine] : [])].map(({ name }) => name);
  }

  /** The names in the exception, on its lines, and in whatever ran and fed those. */
  private namesBehindCrash(): Set<string> {
    const { thrown, failure } = this.scene;
    const asked = thrown?.frames.length ? '' : failure.example.source;
    const names = new Set(wordsIn(`${thrown?.message.slice(0, 300)} ${asked}`));
    const run = [...this.mentions].filter(([statement]) => !isDefinition(statement) && this.hasRun(statement));
    for (let size = -1; size < names.size;) {
      size = names.size;
      for (const [statement, mentions] of run)
        if (
          mentions.some(({ node }) => this.isOnStack(node)) ||
          this.namesFedBy(statement).some((name) => names.has(name))
        )
          for (const { name } of mentions) names.add(name);
    }
    return names;
  }

  private leadsToCrash(node: Syntax): boolean {
    if (this.isOnStack(statementOf(node))) return true;
    const suspects = [...(this.suspects ??= this.namesBehindCrash())];
    return this.namesFedBy(node).some((name) => suspects.some((each) => each === name || isTypo(each, name)));
  }
}
