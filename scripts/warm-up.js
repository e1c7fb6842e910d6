const { bundle, saveCache } = require('../bin/load.js');

async function warmUp() {
  await bundle.main(['run', 'hangman', '--solution', 'reference']);
  await bundle.main(['run', 'hangman', '--solution', 'kata/hangman/starter.ts']);
  saveCache();
}

warmUp();
