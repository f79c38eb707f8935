import { age } from '../../text/age.ts';
import { shorten } from '../../text/shorten.ts';
import { displayWidth, graphemes } from '../../text/width.ts';
import type { Span } from '../parts/line.tsx';
import { fit, printable } from '../text.ts';
import { theme, type Style } from '../theme.ts';
import { ROOMY, WIDE } from './layout.ts';

/** What a row says about a conversation besides its title. */
export interface Origin {
  agent: string | null;
  project: string | null;
  branch: string | null;
}

/** Column widths, the same for every row; zero leaves a column out. */
export type Columns = Record<keyof Origin | 'width', number>;

export function columnsFor(origins: readonly Origin[], width: number): Columns {
  if (width < WIDE) return { width, agent: 0, project: 0, branch: 0 };
  const column = (cell: (origin: Origin) => string | null, most: number): number =>
    widest(
      origins.map((origin) => cell(origin) ?? ''),
      most,
    );
  const share = Math.floor(width / 6);
  const agent = column((origin) => origin.agent, 9);
  if (width < ROOMY) return { width, agent, project: 0, branch: column(branchOrProject, share + 2) };
  const project = column((origin) => origin.project, Math.min(20, share - 2));
  return { width, agent, project, branch: column((origin) => origin.branch, Math.min(24, share)) };
}

/** For a row with room for only one of them. Every project has a main branch, so that name says less than the project's. */
function branchOrProject({ branch, project }: Origin): string | null {
  return !branch || /^(main|master)$/.test(branch) ? project : branch;
}

export function widest(texts: readonly string[], most: number): number {
  return Math.min(
    most,
    [...new Set(texts)].reduce((found, text) => Math.max(found, displayWidth(text)), 0),
  );
}

export function agentCell({ agent }: Origin, columns: Columns): Span {
  return [columns.agent ? `${fit(agent ?? '', columns.agent)}  ` : '', theme.faint];
}

/** The project, the branch and an age, for the right edge of a row. */
export function endCells(
  origin: Origin,
  columns: Columns,
  ageMs: number | undefined,
  ageStyle: Style = theme.faint,
): Span[] {
  const cell = (text: string | null, width: number): string =>
    width ? `  ${fit(shorten(printable(text ?? ''), width), width)}` : '';
  const branch = columns.project ? origin.branch : branchOrProject(origin);
  return [
    [cell(origin.project, columns.project) + cell(branch, columns.branch), theme.faint],
    [` ${(ageMs === undefined ? '' : age(ageMs, 99)).padStart(columns.agent ? 4 : 3)} `, ageStyle],
  ];
}

/** For a page with no room for columns: as much as fits. */
export function details(origin: Origin, width: number): string {
  const parts = [origin.agent, origin.project, origin.branch].filter(Boolean);
  const choices = [parts, parts.slice(1)].map((some) => some.join(' · '));
  return choices.find((choice) => displayWidth(choice) <= width) ?? branchOrProject(origin) ?? '';
}

/** A text with the letters that a search has matched marked. */
export function withMatches(text: string, matches: readonly number[], style: Style | undefined): Span[] {
  let at = 0;
  return graphemes(text).map((part) => {
    const matched = matches.includes(at);
    at += part.length;
    return [part, matched ? theme.match : style];
  });
}
