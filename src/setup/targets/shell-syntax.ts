// The line that bash and zsh get, and how to recognise it after the user or a formatter has laid it out anew.
import { spawnSync } from 'node:child_process';
import type { LineSyntax } from '../edit/site.ts';

const CHECK_TIMEOUT_MS = 5000;
const WORD = String.raw`(?:[^\s'"\\;]|'[^'\n]*'|"[^"\n]*"|\\.)+`;
const OPENS_BLOCK = /(?:(?:^|[\r\n;&|()])[ \t]*(?:then|else|do)|(?:^|[\s;&|()])\{|\()$/;
const CLOSES_BLOCK = /^[\s;]*(?:(?:fi|else|elif|done)(?![^\s;&|<>)])|[})])/;

/** The command tests which shell is running, since other shells may read the same file. */
export function sourceCommand(shell: string, script: string): string {
  return `if [ -n "\${${versionVariable(shell)}-}" ] && [ -r ${script} ]; then . ${script}; fi`;
}

export function shellSyntax(shell: string, checkOptions: readonly string[]): LineSyntax {
  const script = String.raw`${WORD}(?<=alera-titles/shell\.${shell}["']?)`;
  const test = (option: string, operand: string): string => String.raw`\[\[?\s+${option}\s+${operand}\s+\]\]?`;
  const isThatShell = test('-n', String.raw`"?\$\{?${versionVariable(shell)}:?-?\}?"?`);
  const condition = String.raw`${isThatShell}\s*&&\s*${test('-r', script)}`;
  return {
    command: new RegExp(String.raw`\bif\s+${condition}[\s;]+then\s+(?:\.|source)\s+(${script})[\s;]+fi\b`),
    noOp: ':',
    needsCommand: (before, after) => OPENS_BLOCK.test(before.trimEnd()) && CLOSES_BLOCK.test(after),
    parses(text) {
      const input = Buffer.from(text, 'latin1');
      const env = { PATH: process.env.PATH };
      return spawnSync(shell, checkOptions, { input, env, timeout: CHECK_TIMEOUT_MS }).status === 0;
    },
  };
}

function versionVariable(shell: string): string {
  return `${shell.toUpperCase()}_VERSION`;
}
