import { expect, test } from 'vitest';
import { builtinTitle } from '../../src/generation/builtin.ts';
import { newTopic } from '../../src/title/topic.ts';

const LOGIN = ['Login redirect loop fix'];
const CSV = ['add CSV export', 'the export needs a header row', 'quote commas in customer names'];
const CHORES = ['run the tests again', 'looks good, commit and push the changes', 'fix the lint errors', 'open a PR'];

test('three prompts about something else make a new topic, and two do not', () => {
  expect(newTopic(LOGIN, CSV)).toEqual(CSV);
  expect(newTopic(LOGIN, CSV.slice(1))).toBeUndefined();
});

test('routine prompts neither count nor break the run', () => {
  expect(newTopic(LOGIN, CHORES)).toBeUndefined();
  expect(
    newTopic(
      LOGIN,
      CSV.flatMap((prompt) => [prompt, ...CHORES]),
    ),
  ).toEqual(CSV);
});

test.each(['it still redirects twice', 'look at useLoginForm', 'why is it looping?', 'see src/login_page.ts'])(
  '%j returns to the subject',
  (prompt) => expect(newTopic(LOGIN, [...CSV, prompt])).toBeUndefined(),
);

test('a verb that the title shares is no subject', () => {
  const prompts = CSV.map((prompt) => `fix this: ${prompt}`);
  expect(newTopic(LOGIN, prompts)).toEqual(prompts);
});

test.each([
  ['修复登录页面重定向', ['添加订单导出功能', '导出的表格需要标题', '订单金额保留两位小数'], '登录以后还是白屏'],
  [
    'Ошибка авторизации',
    ['добавь экспорт заказов', 'нужен заголовок таблицы', 'округли суммы заказов'],
    'проверь авторизацию',
  ],
])('judges prompts under %j', (title, others, back) => {
  expect(newTopic([title], others)).toEqual(others);
  expect(newTopic([title], [...others, back])).toBeUndefined();
});

test('builtin names the prompt that opened the latest topic', () => {
  const title = (latestPrompts) => builtinTitle({ prompt: 'Fix the login loop', latestPrompts, env: {} }).text;
  expect(title(CHORES)).toBe('Fix the login loop');
  expect(title(CSV)).toBe('Add CSV export');
  expect(title([...CSV, 'add a dark theme', 'the theme toggle is hidden', 'dark borders are faint'])).toBe(
    'Add a dark theme',
  );
});
