import { linkSync, mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import fc from 'fast-check';
import { parse, type ParseError } from 'jsonc-parser';
import { afterEach, expect, test, vi } from 'vitest';
import { installTarget, isChange, isRefusal, planTarget, uninstallTarget } from '../../src/setup/install.ts';
import { targetsNamed } from '../../src/setup/targets/index.ts';
import { createSandbox } from '../helpers/scene.ts';

afterEach(() => vi.unstubAllEnvs());

const lineEnd = fc.constantFrom('\n', '\r\n', '\r', '\n\n');
const textOf = (lines: fc.Arbitrary<string[]>) =>
  fc
    .tuple(fc.constantFrom('', '\uFEFF'), lines, fc.infiniteStream(lineEnd), fc.boolean())
    .map(([start, all, ends, isEnded]) => {
      const text = start + all.map((line) => line + ends.next().value).join('');
      return isEnded ? text : text.replace(/[\r\n]+$/, '');
    });

const script = textOf(
  fc.array(fc.constantFrom('alias a=b', '# things to do', 'echo then', "echo 'é #' # it's {", '', 'echo \\', '  ')),
);
const settings = textOf(
  fc.constantFrom(
    [],
    ['// nothing yet'],
    ['{ }'],
    ['{', '  "a": 1 // why', '}'],
    ['/* top */ {', '\t"hooks": { // mine', '\t\t"Stop": [],', '\t},', '} // end'],
    ['{"hooks":{"Stop":[{"hooks":[{"command":"alera-titles list"}]}]}, "plugin": [', ']}'],
  ),
);

test.each([
  ['start-up files', script, { bash: '.bashrc', zsh: '.zshrc', tmux: '.tmux.conf' }],
  [
    'settings',
    settings,
    { gemini: '.gemini/settings.json', qwen: '.qwen/settings.json', opencode: '.config/opencode/tui.json' },
  ],
])('%s: one file, linked for several targets, gets its bytes back in any order', (kind, content, paths: object) => {
  const sandbox = createSandbox();
  const names = Object.keys(paths);
  const steps = fc.array(
    fc.tuple(fc.constantFrom(installTarget, installTarget, uninstallTarget), fc.constantFrom(...names)),
    {
      minLength: 2,
      maxLength: 6,
    },
  );
  const lastOrder = fc.shuffledSubarray(names, { minLength: names.length });
  const links = fc.infiniteStream(fc.constantFrom(linkSync, symlinkSync));
  let runs = 0;

  fc.assert(
    fc.property(content, links, steps, lastOrder, (original, link, actions, order) => {
      const home = join(sandbox.home, String(runs++));
      vi.stubEnv('HOME', home);
      for (const name of Object.keys(process.env).filter((key) =>
        /^(XDG_|ZDOTDIR|GEMINI_|QWEN_|OPENCODE_)/.test(key),
      )) {
        vi.stubEnv(name, undefined);
      }
      const file = sandbox.write(join(home, 'dotfile'), original);
      for (const path of Object.values(paths).map((each) => join(home, each))) {
        mkdirSync(dirname(path), { recursive: true });
        link.next().value(file, path);
      }

      const installed = new Set<string>();
      for (const [action, name] of [...actions, ...order.map((each) => [uninstallTarget, each] as const)]) {
        expect(action(targetsNamed([name])[0]!).filter(isRefusal)).toEqual([]);
        if (action === installTarget) installed.add(name);
        else installed.delete(name);

        const text = readFileSync(file, 'utf8');
        expect(
          targetsNamed([...installed])
            .flatMap(planTarget)
            .filter(isChange),
        ).toEqual([]);
        if (installed.size === 0) expect(text).toBe(original);
        else if (kind === 'settings') {
          const errors: ParseError[] = [];
          parse(text.replace('\uFEFF', ''), errors, { allowTrailingComma: true });
          expect(errors).toEqual([]);
        }
      }
    }),
    { seed: 12, numRuns: 40 },
  );
});
