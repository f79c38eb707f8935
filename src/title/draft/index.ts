export { draftTitle } from './from-prompt.ts';
export { draftFromScreen } from './from-screen.ts';
