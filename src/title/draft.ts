export { draftTitle } from './draft/from-prompt.ts';
export { draftFromScreen } from './draft/from-screen.ts';
