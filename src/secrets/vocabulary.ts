import { wordSet } from '../text/lazy.ts';
import { STOP_WORDS } from '../text/stop-words.ts';
import { longWords } from './long-words.ts';

// These lists name the words that may stay where a secret could stand. A word that is missing here is left out of a
// title, so a gap costs a word and never leaks one. Do not add words that people like as passwords.

const { deu, eng, fra, ita, nld, pol, por, rus, spa, tur, ukr, vie } = STOP_WORDS;

const functionWords = wordSet(`
  ${eng} ${spa} ${por} ${fra} ${deu} ${ita} ${nld} ${pol} ${tur} ${vie} ${rus} ${ukr}
  not no nor does doesn't doesnt don't dont didn't isn't aren't wasn't can't cant cannot won't will shall may when why so
  once again already even ever every either yet always sometimes unless until without within its it's via per using
  siempre nunca sempre toujours jamais immer nie instead whether anymore anywhere somewhere elsewhere afterwards left built made taken seen found nobody someone everyone twice nothing everywhere please though etc vs just least yang dan di ke dari untuk dengan tidak
  pada atau saat ini itu tapi tolong saya não est sont wird werden está son é è ça jest`);

const verbs = wordSet(`
  accept add allow appear apply ask authenticate avoid batch block break build call cause change check clear click compare
  configure confirm connect contain convert copy crash create debug decode decrypt define delete deploy detect disable
  disappear display edit enable encode encrypt enforce ensure enter exist expire explain export expose fail fetch find fix
  forget generate get give go handle happen hide ignore implement import improve include install investigate keep leak
  load log look lose make mask match meet migrate miss move need open parse pass paste persist prevent print protect provide
  read receive recover redact refactor refresh refuse register reject remember remove rename render replace require
  reset resolve restart restore return reuse reveal review revoke rotate run save say see seem send set share show sign
  start stay stop store submit support sync take throw toggle trim truncate try type unlock update upgrade upload use
  validate verify want work write adjust align assign attach choose clean close collect commit compile complete count
  deny drop echo emit encrypt escape exceed expect extract finish force grab guess help hold insert inspect integrate issue
  know leave list lock manage mention merge mock modify move notify obfuscate omit overwrite pick pin populate prefill press
  push put reach reload repeat resend retry revert salt scan search select serialize simplify skip split strip supply
  suggest switch tell track trigger turn upgrade wipe wire`);

const states = wordSet(`
  absent available bad blank broken correct different empty false fine forgotten given gone hardcoded hidden identical
  incorrect insecure invalid invisible kept known long lost mandatory necessary new nil none null ok okay old optional
  plain plaintext present ready right safe sent short shown stale strong too true undefined unique unknown unset valid
  visible weak written wrong case-sensitive sensitive slow flaky based less
  better clear common complex current easy extra first full grey hard last lowercase multiple next numeric past
  previous proper random recent secure simple special stronger temporary uppercase manual wide yes`);

const topics = wordSet(`
  access account action age algorithm api app array attempt attribute audit auth authentication authorization autocomplete
  autofill backend backup bar base body bool boolean box breach browser bucket bug button cache callback case char
  character checkbox checkout class cli client code column command complexity component config configuration confirmation
  connection console constraint container controller cookie count creation criteria dashboard data database db dev
  development dialog doc e2e email encryption endpoint entropy entry env environment error event exception expiration
  expiry eye feature feedback field file filter flag flow focus form format frontend function generation generator grant
  handler hash header helper hint history hook icon id image index indicator info input int integration issue item job key
  label latest layout length level library limit line link lint list local lockout logic login logout mail main
  management manager max message meter method middleware migration min mismatch mobile modal mode model module name
  notification number object option output page pair panel parameter param path pattern placeholder policy popup port
  problem process prod production profile prompt property protection provider proxy query recovery regex registration
  report request requirement response role rotation route rule schema scope score screen script section security seed
  server service session setting setup signin signup site size spec staging state status step storage str strength
  string system tab table task template text time timeout token tool ui ux unit url user util validation validator value
  varchar variable vault verification version view visibility warning widget workflow
  address alert analytics approach argument article asset attack automation backdrop balance banner benchmark billing blacklist
  blocklist branch breadcrumb bundle calendar card cart catalog category certificate channel chart chat clipboard cluster collection
  comment company connector content context coverage credential cron cursor customer date day deployment dependency
  derivation design desktop detail device digit directory disk documentation domain dropdown editor employee end example
  exchange expiry extension failure fallback fingerprint fixture folder footer gateway group guide hour instance interface
  injection pod inventory invoice keyring keystore landing language letter listener loader machine mapping member memory menu
  metric minute month network node notice onboarding order organization package parser partner payload payment performance
  permission phone pipeline platform plugin portal post product project queue race rate readme record redirect reminder
  replica repo repository resource result row scanner schedule selector setter shell sidebar snippet something source
  spinner stack style subscription support symbol team tenant terminal thing ticket timer toast tooltip transaction
  translation tutorial usage username webhook website week whitespace window wizard worker wrapper year`);

/** Names that any number may follow, as in `sha256` and `ES2022`. */
const standards = wordSet(`
  aarch aes amd argon arm ascii base bcrypt bigint chacha cp crc cuda curve ec ecma ed es esp float fp gpt h html
  http https ie int ipv iso jdk latin md net nrf oauth openjdk pbkdf php pkcs py resnet rfc rsa rtx
  scrypt secp sha smtp sql ssl stm tls uint utf uuid win x yolov`);

const tools = wordSet(`
  alpine android angular ansible apache armv auth aws azure bash bashrc bibtex bitwarden boto cargo chrome cockroachdb
  cognito cypress django docker dotenv duckduckgo envsubst exiftool express fastapi ffmpeg firebase firefox flask
  flutter gemini gemma ggplot git github gitlab gmail google grafana graphql grep httpd influxdb ios iphone ipykernel
  java javascript jenkins jest jinja js jsdelivr json junit jwt kafka keychain keycloak kotlin kubernetes laravel
  launchctl ldap libgit lightgbm linux llama llamacpp lodash lspconfig macos microsoft mistral mixtral mongo mongodb
  mysql next nextauth nextjs nginx node npm office okta openai openpyxl openssl passport pgvector playwright pnpm postgres
  postgresql prisma psycopg pybind pydantic pyqt pytest python qlora qwen rabbitmq rails react redis riscv route safari saml slack
  snprintf spring sqlite ssh sshd sso stripe supabase svelte swift systemctl systemd tailwind tailwindcss terraform
  typescript ubuntu urllib vercel vimrc vue wasm web webpack windows wordpress wxwidgets xcode yarn zod zshrc`);

/** How other languages begin the words that usually stand next to "password": forgotten, wrong, reset, field… */
const FOREIGN_STEM =
  /^(?:olvid|incorre[ct]|inv[aá]lid|v[aá]lid|obliga|obrigat|obbligat|requ[ei]|vac[ií][ao]|vazi|vide$|vuot|esquec|oubli|dimentic|errad|errat|sbagliat|expir|caduc|scadut|segur|sicur|nuev|nov[ao]$|nouve|nuov|actu[ae]l|atual|d[eé]bil|fra[cq]|faible|usu[aá]ri|utilisat|utent|funcion|fonctionn|funzion|funktion|guard|cifr|chiffr|corre[oi]|courriel|envi[aoe]|envoy|antes$|perfil|profil|precis|necesit|caract[eè]|m[ií]nim|enlace|lien$|kaputt|formul|p[aá]gina|pantall|camp[oi]s?$|champ|[ée]cran|bot[oóã]|bouton|cuenta|conta$|compte|sesi[oó]n|sess[aã]o|acces+o|datos|dados|données|conex|connex|cambi|restable|recuper|redefin|réinit|mostr|affich|ocult|agreg|añad|adicion|ajout|arregl|corrig|crear|criar|debe|deve|doit|primari|benutzer|anmeld|seite|datenbank|fehler|hinzu|geht$|админ|адмін|вход|форм|страниц|ошиб|помил|почт|баз[аыеи]|добав|подход|zurück|vergess|änder|falsch|ungültig|abgelauf|erforder|leer$|prüf|speicher|anzeig|eingeb|feld$|verge[te]|wijzig|herstel|onjuist|verplicht|niepoprawn|nieprawid|wymaga|użytkown|sıfırla|değiş|yenile|unut|hatal|yanlış|doğrula|alan|ekran|salah|baru$|lupa|pengguna|mới|sai$|невер|неправ|невір|обязат|обов|пуст|польз|корист|сохран|збер|долж|повин|хран|сбр[оа]с|скид|измен|змін|нов[ыиі]|стар[ыи]|истек|переда|отобра|работа|працю)/;
/** With a number, a word that opens with such a stem is a password: `Cambiame123`. */
const NUMBER = /\d\d/;

const DESCRIPTIVE_ENDING =
  /^[a-zà-ÿа-я-]{3,}(?:ed|ing|ly|[ai]ble|ive|[st]ions?|ments?|ity|less|ous|ful|ize|[ai]d[ao]s?|ée?s?|ato|ción|ção|zione|mente|iert|ieren|ung|ig|ть|ся|ни[еяи]|ци[яию])$/;

/** Also finds "hashes", "hashed" and "hashing" in a list that has "hash". */
function hasForm(list: ReadonlySet<string>, word: string): boolean {
  if (list.has(word)) return true;
  const stem = word.replace(/(?:e?s|ed|ing|ly)$/, '');
  if (stem === word) return false;
  return [stem, `${stem}e`, stem.replace(/i$/, 'y').replace(/(.)\1$/, '$1')].some((form) => list.has(form));
}

// Each of these takes a word in lower case.
export const isFunctionWord = (word: string): boolean => functionWords().has(word);
export const isVerb = (word: string): boolean => hasForm(verbs(), word);
export const isState = (word: string): boolean =>
  states().has(word.replace(/(?<=\w{4})ly$/, '')) || (FOREIGN_STEM.test(word) && !NUMBER.test(word));
export const isTopic = (word: string): boolean => hasForm(topics(), word);
export const isCommonLongWord = (word: string): boolean => hasForm(longWords(), word);
/** A word such as "rejected" or "unreadable" is more likely to describe a password than to be one. */
export const isDescriptive = (word: string): boolean => DESCRIPTIVE_ENDING.test(word);
export const isStandard = (word: string): boolean => standards().has(word);
export const isTool = (word: string): boolean => tools().has(word);
export const isTechnical = (word: string): boolean =>
  isStandard(word) ||
  isTool(word) ||
  /^(?:[23m]fa|i18n(?:ext)?|powerlevel10k|l10n|a11y|auth0|flake8|(?:img|txt)2img|k8s|argon2id?|utf8mb[34]|secp256[kr]1|neo4j|log4(?:j2?|js|net))$/.test(
    word,
  );
/** True for a word from any list here but the long words. */
export const isListed = (word: string): boolean =>
  isFunctionWord(word) || isVerb(word) || isState(word) || isTopic(word) || isTechnical(word);

/**
 * True if "password" before this word only says what kind of thing is meant, as in "password reset email".
 * "password changed to …" and "password enter …" go on to a value instead.
 */
export function formsCompound(word: string): boolean {
  const leadsToValue = /^(?:enter|type|use|try|put|give|paste|(?!protected|shared)\w{2,}ed)$/.test(word);
  return !leadsToValue && !isFunctionWord(word) && (isTopic(word) || isVerb(word));
}

/** A sample of how words are spelt in the languages that use Latin letters. */
export function sampleWords(): string[] {
  return [functionWords(), verbs(), states(), topics(), standards(), tools()].flatMap((list) => [...list]);
}
