import { describe, expect, test } from 'vitest';
import { Scenario } from './scenario.ts';

const titled = () => new Scenario().titled('a');

describe('identity', () => {
  test('turns, further prompts and a repeated start stay in the conversation', () => {
    const s = titled();
    const { revision } = s.naming;
    s.hook('activity', 'a').prompt('a', 'more').start('a');
    expect(s).toMatchObject({ id: 'a', title: 'title a', calls: 1, naming: { revision } });
  });

  test('mere activity leaves the very same state, so that nothing is stored', () => {
    const s = titled();
    const before = s.naming;
    expect(s.hook('activity', 'a').prompt('a', 'more').naming).toBe(before);
  });

  test.each([{}, { agent: 'codex' }])('another id clears the automatic title (%j)', (fields) => {
    expect(titled().start('b', 'new', fields)).toMatchObject({ id: 'b', title: null });
  });

  test('a fork keeps the title with no call, and can itself be resumed', () => {
    const s = titled().start('b', 'fork').prompt('b');
    expect(s).toMatchObject({ id: 'b', title: 'title a', calls: 1 });
    expect(s.titled('c').start('b', 'resume').title).toBe('title a');
  });

  test("a fork's start that its prompt overtook still brings the title", () => {
    expect(titled().prompt('b').start('b', 'fork')).toMatchObject({ id: 'b', title: 'title a', calls: 1 });
  });

  test("a child's events touch neither title nor identity", () => {
    const s = titled();
    const before = s.naming;
    const child = { child: true, name: 'x' };
    s.start('c', 'new', child).prompt('c', 'sub task', child).hook('end', 'a', child);
    expect(s.naming).toBe(before);
  });
});

describe('late hooks', () => {
  test('an ordinary hook or an end for an id that the pane has left is ignored', () => {
    const s = titled().titled('b').hook('activity', 'a').prompt('a').hook('end', 'a');
    expect(s).toMatchObject({ id: 'b', title: 'title b', calls: 2 });
  });

  test('for an agent that returns with no event, only a prompt begun after the switch resumes', () => {
    const s = titled();
    const beforeSwitch = s.world.clock;
    s.titled('b').prompt('a', 'late', { returns: true, at: beforeSwitch });
    expect(s.id).toBe('b');
    expect(s.prompt('a', 'back', { returns: true })).toMatchObject({ id: 'a', title: 'title a', calls: 2 });
  });

  test('a clock that was set back does not make every hook late', () => {
    for (const at of [-3_600_000, -30_000, -50]) {
      expect(titled().start('b', 'new', { at, writtenAt: at + 5 })).toMatchObject({ id: 'b', title: null });
    }
  });
});

describe('resume', () => {
  test('cancels the pending job, shows the stored title and repeats no attempt', () => {
    const s = titled().start('b').prompt('b').start('a', 'resume');
    expect(s).toMatchObject({ title: 'title a', status: 'idle', cancels: 1 });
    expect(s.start('b', 'resume').prompt('b', 'again')).toMatchObject({ title: 'draft of task b', calls: 2 });
  });

  test('works in another pane', () => {
    const other = new Scenario(titled().world).start('a', 'resume').prompt('a', 'more');
    expect(other).toMatchObject({ title: 'title a', source: 'generated', calls: 0 });
  });

  test("with no stored title shows none, never another's", () => {
    expect(titled().start('x', 'resume').title).toBeNull();
  });

  test('of a conversation that never had a prompt leaves it eligible', () => {
    expect(new Scenario().start('a').titled('b').start('a', 'resume').prompt('a').title).toBe('draft of task a');
  });

  test('finds the first prompt among the last 16 conversations only', () => {
    const s = new Scenario();
    for (let n = 0; n <= 17; n++) s.titled(`c${n}`);
    expect(s.start('c1', 'resume').naming.current?.prompt).toBe('task c1');
    expect(s.start('c0', 'resume').prompt('c0', 'later')).toMatchObject({
      title: 'title c0',
      naming: { current: { prompt: null } },
    });
    expect(JSON.stringify(s.apply({ type: 'close' }).naming)).not.toContain('task');
  });
});

describe('a conversation that began before we saw it', () => {
  test('is listed but not titled, and the next new one is', () => {
    const s = new Scenario().prompt('a').prompt('a', 'more');
    expect(s).toMatchObject({ id: 'a', title: null, calls: 0 });
    expect(s.start('x', 'resume').prompt('x')).toMatchObject({ title: null, calls: 0 });
    expect(s.titled('b')).toMatchObject({ title: 'title b', calls: 1 });
  });

  test('is titled when the user asks', () => {
    expect(new Scenario().prompt('a').apply({ type: 'regenerate', by: 'user' }).result('asked').title).toBe('asked');
  });

  test('is eligible after all when its start comes just after its first prompt', () => {
    expect(new Scenario().prompt('a').start('a')).toMatchObject({ title: 'draft of task a', calls: 1 });
    expect(new Scenario().prompt('a').start('a', 'resume')).toMatchObject({ title: null, calls: 0 });
  });
});

describe('an agent with no id', () => {
  const launched = () => new Scenario().start('run', 'new', { anonymous: true, promptless: true });

  test('gets one title, from its screen', () => {
    const s = launched().apply({ type: 'screen-ready' }).result('from screen').apply({ type: 'screen-ready' });
    expect(s).toMatchObject({ title: 'from screen', calls: 1 });
    expect(s.world.memories.size).toBe(0);
  });

  test('keeps its title when it turns out to have an id', () => {
    const s = launched().apply({ type: 'screen-ready' }).result('from screen').hook('activity', 'a');
    expect(s).toMatchObject({ id: 'a', title: 'from screen', calls: 1 });
  });

  test('is not titled from its screen once it reports prompts', () => {
    expect(launched().prompt('run', null).apply({ type: 'screen-ready' }).calls).toBe(0);
  });
});

describe('when the agent leaves', () => {
  test('its title goes and its job stops', () => {
    expect(titled().hook('end', 'a')).toMatchObject({ id: null, title: null });
    expect(new Scenario().start('a').prompt('a').apply({ type: 'exit' })).toMatchObject({ title: null, cancels: 1 });
  });

  test('only a title set with rename stays', () => {
    const s = titled().apply({ type: 'rename', text: 'mine' }).hook('activity', 'a', { name: 'inside' });
    expect(s.title).toBe('inside');
    expect(s.apply({ type: 'exit' }).title).toBe('mine');
    expect(s.apply({ type: 'reset' }).title).toBeNull();
  });
});
