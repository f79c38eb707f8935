import { describe, expect, test } from 'vitest';
import { refusalOf } from '../../src/conversation/titling.ts';
import { Scenario } from './scenario.ts';

const titled = () => new Scenario().titled('a');
const pending = () => new Scenario().start('a').prompt('a');
const regenerate = { type: 'regenerate', by: 'user' } as const;
const rename = { type: 'rename', text: 'mine' } as const;

describe('the automatic attempt', () => {
  test('waits for a prompt that says something', () => {
    const s = new Scenario().start('a').prompt('a', null);
    expect(s).toMatchObject({ title: null, calls: 0 });
    expect(s.prompt('a', 'real').prompt('a', 'later')).toMatchObject({
      calls: 1,
      naming: { current: { prompt: 'real' } },
    });
  });

  test('is not forgotten when a pane that missed it restarts', () => {
    const behind = new Scenario().hook('activity', 'a');
    new Scenario(behind.world).titled('a');
    behind.apply({ type: 'restart' });
    expect(behind.world.recall('a')).toMatchObject({ attempted: true, title: { text: 'title a' } });
  });

  test('shows a draft, which the result replaces', () => {
    const s = pending();
    expect(s).toMatchObject({ title: 'draft of task a', source: 'draft', status: 'generating' });
    expect(s.result('done')).toMatchObject({ title: 'done', source: 'generated', status: 'idle' });
  });

  test('shows no draft when drafts are off', () => {
    expect(new Scenario().switch({ draft: false }).start('a').prompt('a')).toMatchObject({ title: null, calls: 1 });
  });

  test('is remembered before its job starts', () => {
    expect(pending().effects).toMatchObject([{ type: 'remember', memory: { attempted: true } }, { type: 'start-job' }]);
  });

  test.each([{ type: 'failure', job: 1, error: 'boom' }, { type: 'restart' }] as const)(
    'is not repeated after a $type, which keeps the draft; the user can retry',
    (event) => {
      const s = pending().apply(event).start('a').prompt('a');
      expect(s).toMatchObject({ title: 'draft of task a', status: 'failed', calls: 1 });
      expect(s.apply(regenerate).result('retried')).toMatchObject({ title: 'retried', status: 'idle' });
    },
  );

  test('is remembered again after a crash between the two writes', () => {
    const s = pending();
    s.world.memories.clear();
    expect(s.apply({ type: 'restart' }).world.recall('a')).toMatchObject({ attempted: true });
  });

  test('is made once where two panes show one conversation', () => {
    const first = new Scenario().start('a');
    const second = new Scenario(first.world).start('a');
    first.prompt('a').result('title a');
    expect(second.prompt('a')).toMatchObject({ title: 'title a', calls: 0 });
  });
});

describe('manual names', () => {
  test('beat automatic titles across conversations, at no cost, until reset', () => {
    const s = titled().apply(rename).start('b').prompt('b');
    expect(s).toMatchObject({ title: 'mine', source: 'manual', calls: 1 });
    expect(s.apply({ type: 'reset' }).title).toBe('draft of task b');
  });

  test('hide the result of an automatic job, which reset then shows', () => {
    const s = pending().apply(rename).result('done');
    expect(s.title).toBe('mine');
    expect(s.apply({ type: 'reset' }).title).toBe('done');
  });

  test("an agent's name counts only when it changes within a conversation", () => {
    const s = titled().start('b', 'fork', { name: 'x (Branch)' }).prompt('b', 'go', { name: 'x (Branch)' });
    expect(s.title).toBe('title a');
    expect(s.prompt('b', 'go', { name: 'chosen' })).toMatchObject({ title: 'chosen', source: 'manual' });
    expect(s.apply({ type: 'reset' }).prompt('b', 'go', { name: 'chosen' }).title).toBe('title a');
  });

  test("a name given inside the agent is that conversation's title on a resume", () => {
    const s = titled().hook('activity', 'a', { name: 'chosen' }).apply({ type: 'exit' });
    expect(s.start('a', 'resume').title).toBe('chosen');
    expect(s.start('x', 'resume').title).toBeNull();
  });

  test('a rename that the agent reports only at the resume counts, and one that was reset does not return', () => {
    const s = titled().apply({ type: 'exit' }).start('a', 'resume', { name: 'chosen' });
    expect(s).toMatchObject({ title: 'chosen', source: 'manual' });
    expect(s.apply({ type: 'reset' }).apply({ type: 'exit' }).start('a', 'resume', { name: 'chosen' }).title).toBe(
      'title a',
    );
  });

  test('of two named conversations, each shows its own name, which outlasts a new one', () => {
    const s = titled().hook('activity', 'a', { name: 'login' }).start('b').hook('activity', 'b', { name: 'billing' });
    expect(s.start('a', 'resume').title).toBe('login');
    expect(s.apply({ type: 'exit' }).start('a', 'resume').start('c').prompt('c').title).toBe('login');
  });

  test('a name that was reset before the first prompt does not use it up', () => {
    const s = new Scenario().start('a').prompt('a', null, { name: 'early' }).apply({ type: 'reset' });
    expect(s.prompt('a')).toMatchObject({ title: 'draft of task a', calls: 1 });
  });

  test('a name given inside one agent does not pass to the next', () => {
    expect(titled().hook('activity', 'a', { name: 'chosen' }).start('b', 'new', { agent: 'pi' }).title).toBeNull();
  });
});

describe('regenerate', () => {
  test('replaces a manual name, but only with a result', () => {
    const s = titled().apply(rename).apply(regenerate).apply({ type: 'failure', job: 2, error: 'boom' });
    expect(s.title).toBe('mine');
    expect(s.apply(regenerate).result('fresh')).toMatchObject({ title: 'fresh', source: 'generated' });
  });

  test('is refused while any job runs, and in bulk for manual names and panes with no agent', () => {
    const refusal = (s: Scenario, by: 'user' | 'bulk') => refusalOf(s.naming, by, s.world);
    expect(refusal(pending(), 'user')).toBe('busy');
    expect(pending().apply(regenerate).calls).toBe(1);
    expect(refusal(titled().apply(rename), 'bulk')).toBe('manual');
    expect(refusal(new Scenario(), 'bulk')).toBe('no-agent');
    expect(refusal(new Scenario(), 'user')).toBeUndefined();
  });

  test.each([
    ['a rename', (s: Scenario) => s.apply(rename), 'mine'],
    ['a rename inside the agent', (s: Scenario) => s.hook('activity', 'a', { name: 'inside' }), 'inside'],
    ['a switch', (s: Scenario) => s.start('b'), null],
    ['a close', (s: Scenario) => s.apply({ type: 'close' }), null],
  ])('is stopped and discarded by %s', (_, interrupt, title) => {
    expect(interrupt(titled().apply(regenerate)).result('stale', 2)).toMatchObject({ title, cancels: 1 });
  });

  test('titles a pane with no agent until reset', () => {
    const s = new Scenario().apply(regenerate).result('from screen');
    expect(s.title).toBe('from screen');
    expect(s.apply({ type: 'reset' }).title).toBeNull();
  });
});

describe('the switches', () => {
  test('with autoGenerate off, titles stay and regenerate works, but nothing is automatic', () => {
    const s = titled().switch({ autoGenerate: false });
    expect(s.title).toBe('title a');
    expect(s.start('b').prompt('b')).toMatchObject({ title: null, calls: 1 });
    expect(s.apply(regenerate).result('asked').title).toBe('asked');
  });

  test('with enabled off, jobs stop and none starts', () => {
    const s = titled().apply(regenerate).switch({ enabled: false });
    expect(s.apply(regenerate).start('b').prompt('b')).toMatchObject({ title: null, calls: 2, cancels: 1 });
  });

  test.each(['enabled', 'autoGenerate'])('turning %s on renames nothing old', (key) => {
    const s = new Scenario()
      .switch({ [key]: false })
      .start('a')
      .prompt('a');
    const hookless = new Scenario(s.world).start('run', 'new', { anonymous: true, promptless: true });
    expect(
      s
        .switch({ [key]: true })
        .prompt('a', 'more')
        .start('a'),
    ).toMatchObject({ title: null, calls: 0 });
    expect(hookless.apply({ type: 'screen-ready' }).calls).toBe(0);
    expect(s.titled('b').title).toBe('title b');
  });
});
