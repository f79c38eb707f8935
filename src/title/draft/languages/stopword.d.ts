// The package's main file is CommonJS, from which a bundler cannot leave out the lists that we do not use.
declare module 'stopword/dist/stopword.esm.mjs' {
  import lists = require('stopword');
  export = lists;
}
