/**
 * How surprising one letter is after another in real words. `scripts/letter-pairs.ts` prints this table.
 * The row is the first letter and the column the second, both in the order: edge of the word, then a to z.
 * Each entry is a base-36 digit that counts half bits.
 */
export const LETTER_PAIRS = [
  'p799789aaabba89a9da69bb9kec',
  '7eb8ajead9fa8a6icf687a9gjbe',
  '768fi4fff6ff8fi8iiabc7iiiai',
  'a7kbk6kk4ak8ahk6fk9f8akkkdb',
  '55efd3hhk7ffchd8fkbfhakdkbd',
  '4ccabdfde8gd996idi67abcfcfe',
  '74iei8bii6ie9ei6eibe87iiibi',
  '58jjb3jdb7jj8fa8fj8db9jjjjj',
  '55gje4jjj7jjdca7gj9c7djgjgj',
  '5ad9a7d9djef8959cja87mfmgec',
  '55gga3gggcgggcbbgggbgagcggg',
  '37dee5eie6ieaic7iiicbaiiiei',
  '56acb5fdg7le6el7flhbaahdlcl',
  '55dkd5kkk6kkf9e68kkef9kkkfg',
  '49jb76e9h8hfeh98jnh96bdnjef',
  '5ccaaeedfbeb895bbm78a9cagei',
  '76eje6jed9jf7ej69j6d8bfjjcj',
  'beeeeeeeeeee7eeeeeeee1ebeee',
  '47mca4ddi8hdgbd7iieaadghmad',
  '58mbj5mmb8meffg8cfm75ajfmfc',
  '37mej4hh97mfggj8fm9e9bmcjch',
  '79cbe7ebh9hf996dak666hkhdff',
  '95iii3iii5iiiii6ii8eiaiiiii',
  '76iii4ii85iiiib6iia9dciiidi',
  '4ae8eeeee9eeeeee5eee4eeeeae',
  '27e9i8iiibiiaab79ie8ciibiii',
  '47hdb4hhh7hdhhd9hhhhd8h8h8h',
];
