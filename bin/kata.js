#!/usr/bin/env node
require('./load.js')
  .bundle.main(process.argv.slice(2))
  .then((code) => {
    process.exitCode = code;
  });
