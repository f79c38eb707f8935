// Invented, model-labelled cases. `§` stands for the secret, and `\n` for a line break.
import { hex, noise } from './samples.ts';

const rows = (text) =>
  text
    .trim()
    .split('\n')
    .map((row) => row.replaceAll('\\n', '\n'));
const uuid = (seed) => hex(32, seed).replace(/(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-');
const digits = (length, seed) =>
  BigInt(`0x${hex(40, seed)}`)
    .toString()
    .slice(-length);
const WORDS = 'walrus meadow saffron dragon pumpkin lantern falcon biscuit thunder orchid glacier monkey'.split(' ');
const word = (seed) => WORDS[Number(digits(4, seed)) % WORDS.length];
const capital = (text) => text[0].toUpperCase() + text.slice(1);

const passwords = [
  (seed) => word(seed),
  (seed) => word(seed) + word(`${seed}b`),
  (seed) => word(seed) + digits(2, seed),
  (seed) => `${capital(word(seed))}${digits(4, seed)}!`,
  (seed) => `${capital(word(seed))}#${digits(3, seed)}`,
  (seed) => `${word(seed)}-${word(`${seed}b`)}-${word(`${seed}c`)}`,
  (seed) => capital(word(seed)) + capital(word(`${seed}b`)),
  (seed) => noise(12, seed),
];
const phrases = [(seed) => ['a', 'b', 'c', 'd'].map((part) => word(seed + part)).join(' ')];
const pins = [(seed) => digits(4, seed), (seed) => digits(6, seed)];
const keys = [(seed) => hex(32, seed), uuid, (seed) => noise(20, seed), (seed) => noise(24, seed).toLowerCase()];
const vendorTokens = [
  (seed) => `npg_${noise(12, seed)}`,
  (seed) => `re_${noise(8, seed)}_${noise(24, `${seed}b`)}`,
  (seed) => `tok-${noise(20, seed)}`,
  (seed) => `pcsk_${uuid(seed)}`,
  (seed) => `rnd_${hex(28, seed)}`,
  (seed) => `dp.st.${noise(30, seed)}`,
  (seed) => `${noise(10, seed)}.${noise(22, `${seed}b`)}`,
  (seed) => `waka_${noise(20, seed).toLowerCase()}`,
  (seed) => noise(28, seed),
  (seed) =>
    noise(25, seed)
      .toUpperCase()
      .replace(/(.{5})(?!$)/g, '$1-'),
];

export const passwordPlaces = rows(String.raw`
set the admin password to §
the password for the staging database is § and it is refused
my password's § but the form rejects it
password is now §, update the seed script
the root password was changed to § last week
new password should be § for all demo accounts
password I use there is §
§ is my password, try it on staging
use § as the sudo password
use § for the password and run the import
pw § then open the dashboard
username bob password § check the orders page
user: bob pass: § check the orders page
sign in with bob@example.com / § and take a screenshot
log in as admin with § and export the report
credentials: deploy:§
login admin/§ then open reports
Password - §
password -> §
password (§) is refused by the proxy
the password "§" is refused
Here is the password:\n§\nconnect to the replica
| user | password |\n|---|---|\n| bob | § |
name,password,role\nbob,§,viewer
| password | § |
la contraseña del usuario es § y falla
cambia la clave a § en producción
§ es mi contraseña
a senha do banco é § mas não conecta
mon mot de passe c'est § et ça bloque
le mdp est §
das Passwort lautet § bitte testen
ändere das Kennwort auf §
§ ist das Passwort für den Server
la password è § ma non funziona
het wachtwoord is § maar inloggen lukt niet
hasło do bazy to § sprawdź połączenie
şifrem § ama giriş yapamıyorum
mật khẩu là § nhưng không vào được
kata sandinya adalah § tolong cek
пароль от базы § проверь подключение
мій пароль — § перевір вхід
把密码改成§然后重启
密碼：§，請連線
パスワードは§です。ログインして
비밀번호는 §입니다 로그인 해줘
كلمة المرور هي § ولا تعمل
رمز عبور § است
הסיסמה היא § תבדוק
मेरा पासवर्ड § है
รหัสผ่านคือ § ช่วยดูหน่อย
sqlcmd -S db -U sa -P § hangs
influx -username bob -password § fails
unzip -P § backup.zip fails
7z x -p§ backup.7z
ldapsearch -D cn=admin -w § fails
smbclient //nas/share -U bob%§
sqlplus scott/§@orcl hangs
openssl pkcs12 -in a.p12 -passin pass:§
echo "bob:§" | chpasswd
echo § | docker login -u bob --password-stdin
net user bob § /add
rabbitmqctl add_user bob §
wpa_passphrase home §
redis says NOAUTH after AUTH §
ALTER ROLE app PASSWORD '§';
smtp.login("bob@example.com", "§") throws
await page.fill('#password', '§') times out
machine api.example.com login bob password §
amqp://guest:§@rabbit:5672 refuses
spring.datasource.password=§ is ignored
SMTP_PW=§ npm start
requirepass §
lftp -u bob,§ ftp.example.com
remplace le mot de passe par §
our admin pwd = §
`);
const phrasePlaces = rows(String.raw`
the passphrase is §, unlock the volume
my password is § and it is refused
seed phrase: §
restore the wallet from the mnemonic §
"§" is the passphrase
gpg --passphrase "§" fails
`);
const pinPlaces = rows(String.raw`
the PIN is § unlock the SIM
my pin for the card is §
use verification code § to finish
el PIN es §
验证码是§
set the passcode to §
`);
const keyPlaces = rows(String.raw`
the key for the weather service is §
use token § to call the API
here's my OpenWeather key: §
§ is the API key
api key\n§\nadd a forecast widget
mi clave de API es §
der Schlüssel ist §
вот токен § добавь бота
APIキーは§です
토큰은 § 입니다
curl -H "X-Auth: §" example.com
https://api.example.com/v1/data?appid=§ returns 401
vault login §
ngrok config add-authtoken §
client = Client(api_key="§")
MAPS_KEYS=§
`);
const barePlaces = rows(String.raw`
Use § for the deploy
§ returns 401
why is § rejected
用§调用接口
`);

/** Here the secret stands between ⟦ and ⟧. Redaction misses many of these, but no title may show them. */
const looselyWorded = rows(String.raw`
the admin login is bob and ⟦sunflower⟧
rclone config create nas sftp pass ⟦nightjar⟧
the password ended up being ⟦wheelbarrow⟧
⟦huckleberry⟧ should be the new password
name Cafe, password ⟦latte art daily⟧
try ⟦Sunshine1⟧ on the router
ssh into 10.0.0.4 as pi, ⟦raspberry9⟧
sudo needs a password, it's ⟦bluebird⟧
if it asks for a password, type ⟦marigold⟧
when prompted for the password enter ⟦marigold⟧
what's wrong with my password? it is ⟦marigold⟧
I changed the password. The new one is ⟦marigold⟧
change the password from ⟦tangerine⟧ to something stronger
change password from abc to ⟦tangerine⟧
old password ⟦tangerine⟧ new password xyz
the db passwords are ⟦tangerine and pineapple⟧
password for user bob on prod ⟦kingfisher⟧ please rotate it
Reset bob's password to ⟦kingfisher⟧ and email him
make the password ⟦kingfisher⟧
pasword is ⟦kingfisher⟧
passowrd: ⟦kingfisher⟧
p/w ⟦kingfisher⟧
u: bob p: ⟦kingfisher⟧
user=bob pass=⟦kingfisher⟧
my pass is ⟦kingfisher⟧
the wifi key is ⟦kingfisher⟧
JWT secret ⟦supersecret⟧ is too weak
secret ⟦keyboard cat⟧ for express-session
the token is ⟦swordfishing⟧
password is ⟦lightning⟧
password is ⟦correct horse battery staple⟧
passphrase ⟦correct horse battery staple⟧ fails
password is ⟦letmein⟧
password is ⟦changeme⟧
password is ⟦12345678⟧
password ⟦qwerty⟧
password is ⟦1qaz2wsx⟧
password is ⟦12monkeys⟧
password is ⟦-Xk29!pq⟧
password is ⟦Jd.k(29]x⟧ ok
password is ⟦abc,def;ghi99⟧
password: ⟦SHOP-2024⟧
password is ⟦Summer.2024⟧
the password is ⟦Open-Table⟧
password is ⟦login⟧
password is ⟦server room⟧
Use ⟦Summer_2024⟧ to log in
login with ⟦winter-2031⟧
sign in using ⟦Marigold⟧
authenticate with ⟦marigold7⟧
unlock the keystore with ⟦marigold⟧
decrypt backup.gpg with ⟦marigold⟧
the zip is protected with ⟦marigold⟧
admin ⟦marigold7⟧
bob:⟦marigold⟧@db.internal
bob@acme.io ⟦Marigold7⟧ test the login
email bob@acme.io\npassword ⟦marigold⟧
Username: bob\nPassword:\n⟦marigold⟧
db_password => ⟦marigold⟧
dbPass: ⟦marigold⟧
adminPwd = "⟦marigold⟧"
apiSecret := "⟦marigold⟧"
<add key="Password" value="⟦marigold⟧" />
setPassword("⟦marigold⟧") throws
withPassword('⟦marigold⟧')
bcrypt.hash("⟦marigold⟧", 10) is slow
jwt.sign(p, '⟦marigold⟧') fails
mysql.connect("localhost", "root", "⟦marigold⟧")
--db-pass ⟦marigold⟧ is ignored
--client-secret ⟦marigold⟧
--token ⟦marigold⟧
gh secret set FOO --body ⟦marigold⟧
export FOO=⟦marigold⟧
setx API_KEY ⟦marigold⟧
ENV SECRET_KEY ⟦marigold⟧
psql "host=db password=⟦marigold⟧"
ftp://bob:⟦mari/gold⟧@ftp.example.com
curl -d 'user=bob&pw=⟦marigold⟧' x.test
snmpwalk -v2c -c ⟦marigold⟧ 10.0.0.1
PIN ⟦4821⟧
pin code: ⟦48 21 77⟧
the code is ⟦482177⟧
the door code is ⟦4821⟧
2FA code ⟦482 177⟧ is rejected
card ⟦4539 1488 0343 6467⟧ is declined
ssn ⟦078-05-1120⟧ fails validation
use ⟦qzkv mwtp hrxc jdnb⟧ for gmail
⟦legal winner thank yard wave sausage worth uncle legal winner thank yellow⟧
mi contraseña de siempre, ⟦mariposa⟧, no funciona
usuario ana clave ⟦mariposa⟧
entra con ana y ⟦mariposa7⟧
a senha é ⟦borboleta azul⟧
mot de passe : ⟦papillon⟧
Passwort ⟦Schmetterling⟧ geht nicht
das Datenbankpasswort ist ⟦Schmetterling⟧
setze das Passwort für den Benutzer admin auf ⟦Sonnenblume⟧
la password del database è ⟦farfalla⟧
пароль ⟦солнышко⟧ не подходит
пароль: ⟦солнышко⟧
поменяй пароль на ⟦солнышко⟧
с паролем ⟦babochka⟧ зайди
密码是⟦芝麻开门⟧
用户名admin，密码⟦woaini⟧
用⟦woaini⟧这个密码登录
パスワードを⟦sakura⟧に変更して
⟦sakura⟧というパスワードでログイン
비번 ⟦saranghae⟧ 로 로그인
şifreyi ⟦kelebek⟧ yap
⟦kelebek⟧ şifresiyle giriş yap
passwordnya ⟦kupukupu⟧
mk là ⟦conbuom⟧
كلمة السر: ⟦فراشة⟧
lösenordet är ⟦fjaril⟧
`);

function fill(places, kinds) {
  return places.flatMap((place, row) =>
    kinds.map((kind, column) => {
      const secret = kind(`${row}.${column}`);
      return { place, secret, text: place.replace('§', () => secret) };
    }),
  );
}

export const secretCases = [
  ...fill(passwordPlaces, passwords),
  ...fill(phrasePlaces, phrases),
  ...fill(pinPlaces, pins),
  ...fill(keyPlaces, keys),
  ...fill(barePlaces, vendorTokens),
];

export const looseCases = looselyWorded.map((row) => {
  const [before, secret, after] = row.split(/[⟦⟧]/);
  return { place: `${before}§${after}`, secret, text: before + secret + after };
});

/** The runs of five characters from a case's secret that a text shows, but for those in the case's other words. */
export function partsShown(text, { place, secret }) {
  const length = Math.min(5, secret.length);
  const lower = secret.toLowerCase();
  const runs = Array.from({ length: secret.length - length + 1 }, (_, start) => lower.slice(start, start + length));
  return runs.filter(
    (run) => !run.includes(' ') && text.toLowerCase().includes(run) && !place.toLowerCase().includes(run),
  );
}

/** Prompts that are their own title, word for word. */
export const ordinaryTitles = rows(String.raw`
Fix password reset email
Add password strength meter
Hash passwords with argon2id
Password field loses focus
Rotate API key monthly
Add token bucket limiter
Fix secret santa page
Pin lodash to 4.17.21
Pass props to Sidebar
Try TheBloke/Mixtral-8x7B-Instruct-v0_1-GPTQ
Upgrade to Qwen2.5-Coder-32B-Instruct
Flash ESP32-S3-WROOM-1-N16R8 firmware
Fix TS2345 in useAuthToken
Migrate to utf8mb4
Add i18n to checkout
Build for x86_64-unknown-linux-gnu
Upgrade to react@18
Fix SHOP-4102 rounding
Fix shop#123
Patch CVE-2024-3094
Revert commit 1de0a4d
Fix XMLHttpRequest timeout
Decode base64 uploads
Run db:migrate on deploy
Add OAuth2 login
Fix login for admin/users
Port parser to C++
Set NODE_ENV=production
Switch to claude-sonnet-4-5-20250929
Passwort zurücksetzen reparieren
Исправить сброс пароля
修复密码重置邮件
`);

/** Texts that redaction must leave as they are. */
export const lookAlikes = [
  ...ordinaryTitles,
  ...rows(String.raw`
the password is stored in plaintext
the password is too short error never clears
make sure the password is hashed before saving
password must be at least 12 characters
send the password to the backend over TLS
the token is refreshed twice
the key is to batch the writes
what is the password policy
la contraseña es incorrecta siempre
le mot de passe est obligatoire
das Passwort ist abgelaufen
a senha está vazia no formulário
пароль не сохраняется
密码是明文存储的
パスワードはbcryptでハッシュ化して
비밀번호 재설정 페이지 추가
docker run -u root -p 8080:80 nginx
ssh -p 2222 deploy@staging
git log -p src/auth.ts
cargo test -p alera_core
psql -U app -p 5433 shop
password: Yup.string().required()
const password = form.get('password')
token: Optional[str] = None
PASSWORD_RESET_URL=https://example.com/reset
MAX_TOKENS=2048
SORT_KEY=created_at
secretName: tls-cert
Unexpected token '<' in JSON
duplicate key value violates users_email_key
| field | type |\n|---|---|\n| password | string |
payment pi_${noise(24)} failed
request req_${noise(14)} timed out
idempotency key ${uuid('a')} is reused
image sha256:${hex(64, 'a')} is missing
chunk index-${noise(8)}.js is 404
watch https://youtu.be/${noise(11)}
pod api-7d9f8b6c5d-x2k4q restarts
`),
];
