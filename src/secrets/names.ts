// The words that announce a secret, as alternatives for a pattern. They are all in lower case.

/**
 * Lower case with every offset unchanged, which a dotted İ would not leave.
 * Patterns search this, because one that ignores case over many alphabets takes milliseconds to compile.
 */
export function foldCase(text: string): string {
  return text.replaceAll('İ', 'i').toLowerCase();
}

/** A word that follows one of these may be the secret itself, even if it is in the dictionary. */
export const PASSWORD = [
  String.raw`pass?w(?:or)?[dt](?:s|nya|et)?|passowrd|passwrod|passwrd|pass ?code|pword|(?:store|key|require|ssh|db|root|admin|user|bind|smtp|mail|ftp|wifi|auth)_?(?:pass|pwd?)|masterauth|kennwort|wachtwoord|lösenord(?:et)?|passord(?:et)?`,
  String.raw`contrase[ñn]a|senha|palavra-passe|mot de passe|has[łl](?:o|em)|heslo|salasana(?:ni)?|jelsz(?:ó|avam)|lozinka|geslo|adgangskode`,
  String.raw`(?:[şs]ifre|parola)(?:m|mi|miz|s[iı]|sin[iı]|y[iı])?|m[ậa]t kh[ẩa]u|(?:kata )?sandi(?:nya)?|парол(?:ь|ем|я)|κωδικός`,
  String.raw`密[码碼]|口令|パスワード|暗証番号|合言葉|비밀번호|비번|패스워드|암호(?!화)|รหัสผ่าน|पासवर्ड`,
  String.raw`كلمة (?:ال)?(?:مرور|سر)ي?|باسورد|رمز(?: عبور)?|پسورد|گذرواژه|סיסמ[האת]`,
].join('|');

/** Short forms of "password", which count only as whole words. */
export const SHORT_PASSWORD = 'pwd?|p/w|psk|mdp|mk(?= là|:)|clave(?! (?:primaria|foránea|externa))';

/** These announce a secret of several words. */
export const PHRASE = String.raw`pass[ -]?phrase|(?:seed|recovery|secret|backup|wallet) (?:phrase|words)|mnemonic|frase (?:semilla|secreta|de \S+)|phrase (?:secrète|de passe)|(?:сид|секретная|парольная|кодовая)[ -]фраза|助记词|パスフレーズ`;

/** These announce a number. */
export const PIN = String.raw`pin(?:[ -]?code)?|t?otp|cvv|cvc|(?:verification|security|access|recovery|backup|door|unlock|2fa|mfa|sms|auth) codes?|código|пин(?:-код)?|пін|验证码|驗證碼|認証コード|인증번호`;

/** These have harmless meanings too, so what follows them is judged more by its looks. */
export const KEY = [
  String.raw`(?:api|access|auth)?(?:key|token)|secret[oa]?|pass|creds|credentials?|bearer|(?:security|secret) answer`,
  String.raw`clé|jeton|chave|llave|chiave|segredo|(?:zugangs|lizenz)?schlüssel|sleutel|klucz|anahtar[ıim]{0,2}|khóa|kunci|токен|ключ|секрет`,
  String.raw`密[钥鑰]|秘钥|金鑰|令牌|トークン|キー|シークレット|토큰|키|مفتاح|کلید|توکن|מפתח|טוקן|कुंजी|टोकन|คีย์|โทเค็น`,
].join('|');

/** These introduce a user's name, which a password often follows. */
export const SIGN_IN = String.raw`log(?:ged|ging)?[ -]?[io]n|sign(?:ed)?[ -]?in|authenticate|cred(?:ential)?s|credenciales|credenciais|identifiants|zugangsdaten|account|user(?:name)?|usu[aá]rio|логин|логін|账号|帳號|登录|ログイン|계정|로그인`;

/** Names of accounts, which are also the commonest passwords. */
export const ACCOUNT = 'admin|administrator|root|guest|postgres|sa|demo|test|user|default|elastic|ubuntu|pi|deploy';
