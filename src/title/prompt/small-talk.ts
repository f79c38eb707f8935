import { SPACED, UNSPACED } from '../../text/characters.ts';
import { lazy, wordSet } from '../../text/lazy.ts';

/** Words that only greet or thank, so a draft skips one at the start of a sentence. */
export const greetings = wordSet(`
  hi hello helo hey heya hiya howdy yo sup greetings hullo gm aloha ok okay alright thanks thx
  hola buenas gracias bonjour bonsoir salut coucou merci hallo moin servus danke ciao salve buongiorno buonasera grazie
  olá ola oi obrigado obrigada hoi goedemorgen goedemiddag hej hejsan hei heisann moi terve cześć czesc witaj witam siema
  ahoj čau szia sziasztok bună merhaba selam günaydın halo hai kumusta kamusta jambo habari namaste salam shalom sveiki
  labas tere zdravo bok saluton chào привет приветик здравствуй здравствуйте здорово салют спасибо привіт вітаю дякую
  здравей здравейте здраво сәлем γεια γειά καλημέρα καλησπέρα سلام درود ممنون مرسی مرحبا أهلا اهلا هلا شكرا שלום היי הי
  תודה नमस्ते नमस्कार हैलो हेलो নমস্কার হ্যালো வணக்கம் నమస్కారం ನಮಸ್ಕಾರ നമസ്കാരം નમસ્તે გამარჯობა բարև ሰላም
  안녕 안녕하세요 안녕하십니까 하이 반가워 반가워요 반갑습니다 고마워 감사합니다 ㅎㅇ`);

const pleasantries = wordSet(`
  good morning afternoon evening day night there again all everyone friend buddy mate man dude how are you u is it going
  doing today what's whats what up who nice to meet hope well thank please pls yes yeah yep y no nope n k sure cool great
  go on ahead continue proceed bye goodbye ready here anyone can hear me i need have a question help hmm um oh and
  so much very lot sounds lgtm do keep your got i've i'm back try let's lets start how's working nevermind perfect awesome
  claude codex gemini copilot cursor qwen aider goose opencode amp pi chatgpt gpt ai bot assistant
  buenos buen días dias día tardes noches qué que tal cómo como estás estas está sí si vale amigo muchas
  beaucoup ça ca va comment vas tu allez vous oui non guten morgen tag abend wie geht geht's gehts es dir ihnen ja nein weiter zusammen vielen dank grüß gott
  bom boa dia tarde noite tudo bem sim come stai buona sera goede hoe gaat het god morgon dag kväll huomenta hyvää päivää
  dzień dobry wieczór dobrý den jó napot reggelt ziua nasılsın iyi günler selamat pagi siang malam apa kabar xin bạn
  добрый доброе доброго добрий день дня утро вечер ранку большое как дела ты тут да нет ок продолжай продолжи добар дан σου σας
  خوبی چطوری صبح وقت بخیر علیکم السلام عليكم صباح مساء الخير كيف حالك وسهلا בוקר ערב טוב מה נשמע שלומך
  आप कैसे हैं हो 좋은 아침 아침입니다 네 응 계속`);

const UNSPACED_SMALL_TALK = new RegExp(
  `你好|您好|大家好|早上好|上午好|中午好|下午好|晚上好|早安|午安|晚安|哈喽|哈囉|哈啰|在不在|在吗|在嗎|你是谁|你能做什么|谢谢|謝謝|好的|继续|繼續|こんにち[はわ]|こんばん[はわ]|おはよう|はじめまして|初めまして|よろしく|お願いします|おねがいします|ありがとう|ございます|お疲れ様です|お?元気ですか|もしもし|やあ|どうも|ハロー|はい|続けて|สวัสดี|หวัดดี|ครับ|ค่ะ|ສະບາຍດີ|សួស្តី|မင်္ဂလာပါ|[嗨喂嗯啊呀吗嗎哦ー]`,
  'g',
);

const word = lazy(() => new RegExp(`[${SPACED}${UNSPACED}']+`, 'g'));

/** True for a text made only of greetings, thanks and words of assent. */
export function isSmallTalk(text: string): boolean {
  if (text.length > 120) return false;
  const plain = text
    .normalize()
    .toLowerCase()
    .replace(/[\u064b-\u0652]/g, '')
    .replace(/’/g, "'")
    .replace('quick question', '');
  // "hi claude" is small talk, but "what is claude" is a real question.
  if (/\bwhat(?:'s| is) (?!up\b)/.test(plain)) return false;
  const words = plain.replace(UNSPACED_SMALL_TALK, ' ').match(word()) ?? [];
  const isListed = (each: string): boolean => greetings().has(each) || pleasantries().has(each);
  // The second form reads "heyyy" as "hey".
  return words.every((each) => isListed(each) || isListed(each.replace(/(.)\1+$/, '$1')));
}
