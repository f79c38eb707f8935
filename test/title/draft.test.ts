import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { draftTitle } from '../../src/title/draft/index.ts';
import { retainPrompt } from '../../src/title/prompt/retain.ts';
import { saysSomething } from '../../src/title/prompt/says-something.ts';
import { formatName } from '../../src/title/window-name.ts';
import { tokens } from '../secrets/samples.ts';

const draft = (prompt) => draftTitle(retainPrompt(prompt));
const titles = (cases) => test.each(cases)('%j', (prompt, title) => expect(draft(prompt)).toBe(title));
const log = Array.from({ length: 2000 }, (_, row) => `cache miss for item ${row}`).join('\n');

describe('keeps a short request as it is', () => {
  titles([
    ['Fix the login redirect bug', 'Fix the login redirect bug'],
    ['why is my docker build so slow', 'Why is my docker build so slow'],
    ['make the OK button blue', 'Make the OK button blue'],
    ['Help page returns 404', 'Help page returns 404'],
    ['First name field is too short', 'First name field is too short'],
    ['/fix-issue 123', 'Fix issue 123'],
  ]);
});

describe('keeps a negation', () => {
  titles([
    ['Guests should not be able to edit other carts', 'Guests must not edit other carts'],
    ["we don't need to ship the legacy bundle anymore", "Don't ship the legacy bundle"],
    ['I am not able to open the billing page on Safari', 'Cannot open billing page on Safari'],
    ['do not use moment in the new date helpers', "Don't use moment in new date helpers"],
    ["don't forget to update the changelog", 'Update the changelog'],
  ]);
});

describe('does not stop before the clause that holds the subject', () => {
  titles([
    ['fix the issue where the toolbar disappears after resizing the window', 'Fix issue where toolbar disappears'],
    ['Crie um script que renomeie as fotos pela data de criação', 'Crie script que renomeie as fotos'],
  ]);
});

describe('keeps a Turkish verb whole', () => {
  titles([
    ['Ayarlar sayfasına karanlık mod ekler misin?', 'Ayarlar sayfasına karanlık mod ekle'],
    ['Eski dosyaları siler misin?', 'Eski dosyaları sil'],
  ]);
});

describe('finds the request', () => {
  titles([
    ['hey claude, could you please add dark mode to the settings page? thanks!', 'Add dark mode to settings page'],
    [
      'I think we should probably move the session store from Postgres to Redis because of latency',
      'Move session store from Postgres to Redis',
    ],
    [
      'You are a senior Rust engineer. Your task is to port the CSV parser to no_std. Do not add crates.',
      'Port the CSV parser to no_std',
    ],
    ["the export button doesn't work on Safari", 'Fix the export button on Safari'],
    [`my key is ${tokens.OpenAI}, set up the billing client`, 'Set up the billing client'],
    ['the coupon field is not updating after a paste', 'Fix coupon field not updating after paste'],
    ['In the billing tab add a download link for receipts', 'Add a download link for receipts'],
    ['write a script that purges stale preview branches', 'Write script to purge stale preview branches'],
    ['I want the header to be sticky on mobile', 'Header should be sticky on mobile'],
    ['users are reporting that reset emails never arrive', 'Reset emails never arrive'],
    ['Read the whole codebase and then document the queue workers', 'Document the queue workers'],
    ['@Cart.tsx move this to the shared package', 'Move Cart.tsx to the shared package'],
    ['@cart.ts explain this', 'Explain cart.ts'],
    ['refactor this\n```js\nfunction parseConfig(text) {\n}\n```', 'Refactor parseConfig'],
  ]);

  test.each([
    ['after a paste', `<pasted_content id="1">\n${log}\n</pasted_content>\nexplain why the cache misses`],
    ['after a paste with no wrapper', `${log}\n\nexplain why the cache misses`],
    ["on a paste's last line", `${log} explain why the cache misses`],
    [
      'between two pastes',
      `<pasted_content id="1">\n${log}\n</pasted_content>\nexplain why the cache misses\n<pasted_content id="2">\n${log}\n</pasted_content>`,
    ],
    ['between two fences', ['```', log, '```', 'explain why the cache misses', '```', log, '```'].join('\n')],
    ['between two pastes with no wrapper', `${log}\nexplain why the cache misses\n${log}`],
    ['before a paste', `explain why the cache misses\n${log}`],
  ])('%s', (_, prompt) => expect(draft(prompt)).toBe('Explain why the cache misses'));
});

describe('keeps identifiers, and shortens paths and links', () => {
  titles([
    ['rename getUser() to fetchUser() everywhere', 'Rename getUser() to fetchUser() everywhere'],
    ['Support C++20 modules and C# bindings', 'Support C++20 modules and C# bindings'],
    ['Add a --dry-run flag to the deploy command', 'Add --dry-run flag to deploy command'],
    ['useEffect fires twice in src/cart/Summary.tsx:40, why?', 'useEffect fires twice in Summary.tsx'],
    ['write tests for C:\\work\\app\\date_parser.py', 'Write tests for date_parser.py'],
    ['document @src/billing/index.ts', 'Document billing/index.ts'],
    ['upgrade @types/node and cache /api/users', 'Upgrade @types/node and cache /api/users'],
    ['Please fix https://github.com/acme/shop/issues/123.', 'Fix shop#123'],
    ['review https://gitlab.com/acme/shop/-/merge_requests/7', 'Review shop!7'],
    ['implement https://acme.atlassian.net/browse/SHOP-41?focus=1', 'Implement SHOP-41'],
    ['scrape https://www.example.com/a/b?c=d', 'Scrape example.com'],
    ['Speed up the nightly export. It should write UTF-8.', 'Speed up the nightly export'],
  ]);
});

describe('takes the error line from a log', () => {
  titles([
    [
      'Traceback (most recent call last):\n  File "a.py", line 3\n    main()\nKeyError: \'user_id\'',
      'KeyError: user_id',
    ],
    ['RangeError: Invalid time value\n    at format (date.js:12:5)\n\nfix this', 'Fix RangeError: Invalid time value'],
    [
      '10:00:00 INFO start\n10:00:01 ERROR connection refused by primary\n10:00:02 INFO retry',
      'Connection refused by primary',
    ],
    ["error[E0382]: borrow of moved value: `config`\n --> src/main.rs:10:5\nwhat's wrong?", 'Borrow of moved value'],
    ['I get this error:\n```\nPort 3000 is taken.\n```', 'Fix "Port 3000 is taken" error'],
  ]);
});

describe("writes in the prompt's language", () => {
  titles([
    [
      'Kannst du mir helfen, die Datenbankabfragen im Dashboard zu optimieren?',
      'Datenbankabfragen im Dashboard optimieren',
    ],
    [
      'Hallo, ich möchte, dass du einen Dark Mode zur Startseite hinzufügst, weil viele fragen.',
      'Dark Mode zur Startseite hinzufügen',
    ],
    ['¿Puedes añadir paginación a la lista de pedidos, por favor?', 'Añadir paginación a la lista de pedidos'],
    ['necesito que agregues un filtro por fecha', 'Agregar un filtro por fecha'],
    ['При сохранении заказа падает ошибка 500, разберись', 'При сохранении заказа падает ошибка 500'],
    ['ログイン後にリダイレクトされないので原因を調べてください', 'ログイン後にリダイレクトされない'],
    ['Peux-tu corriger le calcul de la TVA ?', 'Corriger le calcul de la TVA'],
    ['Você pode corrigir o cálculo de frete no carrinho, por favor?', 'Corrigir cálculo de frete no carrinho'],
    ['Привет! Можешь, пожалуйста, добавить пагинацию в список заказов?', 'Добавить пагинацию в список заказов'],
    ['帮我修复一下登录页面的重定向问题', '修复登录页面重定向问题'],
    ['この関数のテストを書いてもらえますか？', '関数のテストを作成'],
    ['안녕하세요. 설정 화면에 다크 모드를 추가해 주세요.', '설정 화면에 다크 모드 추가'],
    ['사용자 목록을 CSV로 내보내는 기능을 만들고 싶어요', '사용자 목록 CSV로 내보내는 기능 만들기'],
    ['من فضلك أصلح مشكلة تسجيل الدخول', 'أصلح مشكلة تسجيل الدخول'],
    ['لطفا سبد خرید را بررسی کن', 'بررسی سبد خرید'],
    ['תוכל בבקשה לתקן את הבאג בדף ההתחברות?', 'לתקן את הבאג בדף ההתחברות'],
    ['ช่วยแก้บั๊กหน้าล็อกอินให้หน่อยครับ', 'แก้บั๊กหน้าล็อกอิน'],
    ['Lütfen giriş sayfasındaki hatayı düzeltebilir misin?', 'Giriş sayfasındaki hatayı düzelt'],
    ['Διόρθωσε το σφάλμα στη σελίδα σύνδεσης', 'Διόρθωσε το σφάλμα στη σελίδα σύνδεσης'],
  ]);
});

test.each([
  'SHOP-410N: the checkout total ignores the discount code when the cart is large',
  'Please fix the rounding of the checkout total described in SHOP-410N before the release',
  'Fix the rounding of the checkout total. It is off by a cent. See https://github.com/acme/shop/issues/31N',
  'Fix the rounding of the checkout total on the payment page (#31N)',
  'Fix the rounding of the checkout total on the payment page, as in issue 31N',
  '请修复结账页面的金额计算问题，详情见SHOP-410N',
])('ten prompts like %j differ at 20 columns', (pattern) => {
  const names = Array.from({ length: 10 }, (_, digit) => {
    const title = draft(pattern.replace(/(?<=\d)N/, String(digit)));
    return formatName('{title}', { title, project: '', agent: '', branch: '', state: '' }, 20);
  });
  expect(new Set(names).size, names[0]).toBe(10);
});

test('there is a printable draft exactly when the prompt says something', () => {
  const piece = fc.oneof(
    fc.constantFrom(
      ' ',
      '\n',
      '```',
      'please',
      'fix',
      'the',
      'hi',
      '@a.ts',
      '/',
      '(',
      ')',
      '"',
      ', ',
      '. ',
      '的',
      '修复',
      'して',
      '줘',
      'Error: ',
      'AB-12',
      'http://',
      '[…]',
      '[redacted]',
      'x'.repeat(90),
    ),
    fc.string({ unit: 'binary', maxLength: 3 }),
  );
  const property = fc.property(fc.array(piece, { maxLength: 20 }), (pieces) => {
    const retained = retainPrompt(pieces.join(''));
    const title = draftTitle(retained);
    if (saysSomething(retained)) expect(title).toMatch(/^[^\p{Cc}\p{Bidi_Control}\p{Cs}]{1,80}$/u);
    else expect(title).toBeUndefined();
  });
  fc.assert(property, { seed: 1, numRuns: 2000 });
});
