export { Hangman } from './game';
