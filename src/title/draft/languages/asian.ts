import { STOP_WORDS } from '../../../text/stop-words.ts';
import type { Grammar } from './grammar.ts';

const TURKISH_REQUEST =
  /(?:y?[ae]bilir|(?<=[aeıiuü])r|(?<=[^aeıiuü ])(?<!(?:[^aeıiuü ]|\S{4})l(?=[ae]))[aeıiuü]r) m[ıiuü]s[ıiuü]n(?:[ıiuü]z)?$| istiyorum$/;

export const turkish: Grammar = {
  stopWords: STOP_WORDS.tur,
  leads: 'şimdi|bana|ben|ve|ama',
  fillers: 'lütfen|teşekkürler|acaba',
  rewrites: [[TURKISH_REQUEST, '']],
  articles: 'bir bu şu',
  functionWords: 'lütfen misin mısın musun müsün istiyorum',
  joiners: 've veya ile',
  breaks: 'ama çünkü ancak',
  verbs: 'ekle düzelt oluştur yaz sil güncelle değiştir açıkla incele kaldır yap',
  isVerbFinal: true,
};

export const hindi: Grammar = {
  stopWords: STOP_WORDS.hin,
  leads: 'क्या (?:आप|तुम)|मुझे|मैं|अब',
  fillers: 'कृपया|ज़रा|धन्यवाद',
  rewrites: [[/कर (?:सकते (?:हैं|हो)|दो|दीजिए)$|करना (?:है|चाहत[ाी] हू[ँं])$/, 'करें']],
  articles: 'एक इस यह मेरे मेरी',
  joiners: 'का की के को में से पर और या',
  breaks: 'कि जो क्योंकि लेकिन जब ताकि',
  isVerbFinal: true,
};

export const vietnamese: Grammar = {
  stopWords: STOP_WORDS.vie,
  leads: '(?:bạn )?có thể|hãy|(?:tôi|mình|em) (?:muốn|cần|đang)|bây giờ|xin chào|chào bạn|làm sao để',
  fillers: 'vui lòng|làm ơn|(?:giúp|cho) (?:tôi|mình)|được không|cảm ơn|nhé',
  articles: 'một các những này',
  joiners: 'của cho trong trên với và từ vào ở về hoặc sau',
  breaks: 'khi để vì nhưng nếu mà',
  verbs: 'sửa thêm tạo viết xóa kiểm cập tối giải',
};

export const indonesian: Grammar = {
  stopWords: STOP_WORDS.ind,
  leads:
    '(?:bisakah|bisa)(?: kamu| anda)?|(?:saya|aku) (?:ingin|mau|butuh|perlu)|bantu(?: saya| aku)?|bagaimana cara|coba|sekarang',
  fillers: 'tolong|mohon|dong|terima kasih',
  articles: 'sebuah ini itu saya',
  joiners: 'di ke dari untuk dengan pada dan atau dalam setelah',
  breaks: 'yang karena agar supaya ketika saat jika tapi',
  verbs: 'perbaiki tambahkan tambah buat buatkan membuat tulis hapus ubah perbarui jelaskan periksa cek',
  contentWords: 'baru masalah waktu jumlah bagian tampilan',
};
