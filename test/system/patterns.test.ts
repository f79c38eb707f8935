import { execa } from 'execa';
import { expect, test } from 'vitest';

const SCRIPT = `
  import { compilePatternsOnce } from ${JSON.stringify(new URL('../../src/system/patterns.ts', import.meta.url))};
  const patterns = [0, 1, 2].flatMap((runs) => ['', 'g', 'u'].map((flags) => {
    const pattern = new RegExp('a+(b|' + runs + ')', flags);
    for (let run = 0; run < runs; run++) pattern.test('aab');
    return pattern;
  }));
  compilePatternsOnce();
  const results = patterns.flatMap((pattern) => ['aab', '€aab', 'aab'].map((text) => text.replace(pattern, '$1')));
  console.log([...new Set(results)].join());`;

test('patterns that ran before the change of flags still work after it', async () => {
  const { stdout } = await execa(process.execPath, ['--import', 'tsx', '--input-type=module', '--eval', SCRIPT]);
  expect(stdout).toBe('b,€b');
});
